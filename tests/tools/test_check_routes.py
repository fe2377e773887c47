from wansleuth.report.facts.wording import worded
from wansleuth.report.wording import Words
from wansleuth.tools.check_routes import check_routes


async def test_only_the_routes_to_the_address_are_listed(stage):
    await stage.lab()
    found = await stage.call(check_routes, site="Lisbon", address="172.16.100.11")
    assert {(row.prefix, row.origin) for row in found.rows} == {("172.16.100.0/24", "Munich_DC100-1")}
    assert worded(found, Words("es")).headline.startswith("Lisbon_10-1 tiene")
