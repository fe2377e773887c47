from tests.rig import until
from tests.stage import tells_the_reference

WATCH = "watch site 10 vpn 10 to 172.16.100.11 for {} minutes"
ALLOW, BLOCK = (
    {"edges": {"Munich_DC100-1": {"lans": {"GigabitEthernet2": {"acl_out": acl}}}}}
    for acl in (None, "ACL_Drop_172_16_10_0")
)


async def test_a_watch_stays_quiet_survives_a_restart_reports_once_and_sums_up(stage):
    lab = await stage.lab("reference", ALLOW, wansleuth_capture_seconds=0.4)
    webex = await stage.serve(minute=0.7)
    started = await stage.say(WATCH.format(10))
    await until(lambda: len(lab.traces) >= 2)
    assert "still running" in (await stage.say("any news?", parent_id=started.parent_id)).markdown
    assert len(webex.posts) == 2
    await stage.restart(minute=0.7)
    lab.apply(BLOCK)
    summary = await webex.wait_for(lambda post: "The watch is over" in post.markdown)
    [report] = [post for post in webex.posts if post.card]
    assert tells_the_reference(report.markdown) and report.parent_id == summary.parent_id == started.parent_id
    assert f"Traces: {len(lab.traces)}." in summary.markdown and "Clean: 0" not in summary.markdown
    assert all(trace.stopped_by_request for trace in lab.traces)
    assert "DROP_REPORT" in (await stage.say("why?", parent_id=started.parent_id)).markdown


async def test_a_long_watch_needs_a_yes_and_stop_ends_it(stage):
    lab = await stage.lab("no-traffic", wansleuth_capture_seconds=30)
    await stage.serve(minute=60)
    asked = await stage.say(WATCH.format(30))
    assert "needs approval" in asked.markdown and not lab.traces
    assert "watching for 30 minutes" in (await stage.say("yes", parent_id=asked.parent_id)).markdown
    await until(lambda: lab.traces)
    summary = await stage.say("stop", parent_id=asked.parent_id)
    assert "I stopped the watch" in summary.markdown and "cannot say that it works" in summary.markdown
    await until(lambda: lab.traces[0].stopped_by_request)
    assert "no trace in this conversation" in (await stage.say("any news?", parent_id=asked.parent_id)).markdown


async def test_a_watch_that_cannot_trace_says_so_once_and_a_new_watch_ends_it_openly(stage):
    lab = await stage.lab("reference", {"data_stream": False})
    webex = await stage.serve(minute=1)
    thread = (await stage.say(WATCH.format(15))).parent_id
    await until(lambda: sum("vmanagedatastream" in path for _, path in lab.calls) > 3)
    assert ["Data Stream is off" in post.markdown for post in webex.posts] == [False, True]
    assert "still running" in (await stage.say("is the watch still running?", parent_id=thread)).markdown
    ended = await stage.say(WATCH.format(1), parent_id=thread)
    assert "ended the earlier watch" in ended.markdown and "Traces: 0." in ended.markdown
    await webex.wait_for(lambda post: "The watch is over" in post.markdown)


async def test_a_watch_leaves_the_thread_its_subject_and_appears_in_the_write_up(stage):
    back = {"vpn": 10, "source": "172.16.100.11", "destination": "172.16.10.11", "port": 3389}
    change = {"traffic": {"back": back}, "hosts": {"172.16.10.11": {"closed_ports": 3389}}}
    lab = await stage.lab("reference", change, wansleuth_capture_seconds=0.3)
    webex = await stage.serve(minute=5)
    thread = (await stage.say("watch RDP from site 100 for 10 minutes")).parent_id
    await webex.wait_for(lambda post: "The watch saw this" in post.markdown)
    await stage.say(parent_id=thread)
    rounds = len(lab.traces)
    await until(lambda: len(lab.traces) > rounds + 1)
    assert "With a fault" in (await stage.say("any news?", parent_id=thread)).markdown
    written = (await stage.say("write it up", parent_id=thread)).markdown
    assert tells_the_reference(written) and "With a fault" in written


async def test_a_clean_watch_after_a_fix_is_the_news(stage):
    lab = await stage.lab(wansleuth_capture_seconds=0.3)
    webex = await stage.serve(minute=1)
    thread = (await stage.say()).parent_id
    lab.apply(ALLOW)
    await stage.say("watch this for 2 minutes", parent_id=thread)
    await webex.wait_for(lambda post: "The watch is over" in post.markdown)
    written = (await stage.say("write it up", parent_id=thread)).markdown
    assert written.startswith("🟢") and tells_the_reference(written)
