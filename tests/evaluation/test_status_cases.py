from wansleuth.evaluation.status_cases import PLANS, generate
from wansleuth.evaluation.status_scoring import score, summarise

CASES = generate(5, len(PLANS))
LOSSY = next(case for case in CASES if (case.plot, case.asks) == ("carrier_loss", "site_status"))
BLIND = next(case for case in CASES if (case.plot, case.asks) == ("no_statistics", "history"))


def answer(case, state="degraded", site=None, **changed):
    truth = case.truth
    problem = {"kind": truth.kind, "site": truth.site, "color": truth.color, "side": truth.side} | changed
    problems = [problem] if state == "degraded" else []
    return {"facts": [{"kind": case.asks, "site": site or case.site, "state": state, "problems": problems}]}


def test_a_seed_gives_the_same_cases_and_every_plan():
    assert generate(5, 3) == CASES[:3]
    assert len({(case.plot, case.asks) for case in CASES}) == len(PLANS)


def test_another_site_color_or_side_is_wrong_and_so_is_a_trace():
    assert score(LOSSY, answer(LOSSY), 0).right
    wrong = [answer(LOSSY, site="1"), answer(LOSSY, color="gold"), answer(LOSSY, side="own_load"), {"facts": []}]
    assert not any(score(LOSSY, one, 0).right for one in wrong)
    assert not score(LOSSY, answer(LOSSY), 1).right


def test_green_over_a_fault_or_over_missing_data_is_counted():
    told = summarise([score(case, answer(case, "healthy"), 0) for case in (LOSSY, BLIND)])
    assert (told["right"], told["false_greens"], told["missed"]) == (0, 2, [LOSSY.name, BLIND.name])
