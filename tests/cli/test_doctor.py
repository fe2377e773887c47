import asyncio
import io
import shutil
import ssl
import subprocess
import sys
from contextlib import suppress

import pytest
from rich.console import Console
from starlette.responses import JSONResponse

from tests.rig import free_port
from tests.stage import sample
from wansleuth.cli.doctor import examine
from wansleuth.lab.model import Call, Failure, ScriptedModel
from wansleuth.lab.server import serving
from wansleuth.lab.webex import SimulatedWebex
from wansleuth.lab.wire.envelope import error
from wansleuth.webex.events import RESOURCES

# The login, the logout, and the queries that the Manager takes as a POST.
QUERIES = ("auditlog", "alarms", "event", "statistics/approute", "statistics/interface")
QUERIES += ("statistics/interface/aggregation", "statistics/dpi/aggregation")
HARMLESS_POSTS = ("/j_security_check", "/logout", *(f"/dataservice/{path}" for path in QUERIES))
SECRETS = ("lab-password", "wrong-password", "lab-webex-token", "wrong-token", "a-webhook-secret", "sk-a-model-key")


class Clinic:
    """A lab, and settings that lead to it. Every run is checked for writes and for secrets."""

    def __init__(self, stage, monkeypatch):
        self.stage, self.monkeypatch = stage, monkeypatch
        self.webex = None

    def set(self, **settings):
        for name, value in settings.items():
            self.monkeypatch.setenv(name, str(value))

    async def lab(self, **change):
        self.manager = await self.stage.lab("healthy", change)
        self.set(VMANAGE_URL=self.stage.url, VMANAGE_USER="wansleuth", VMANAGE_PASS="lab-password")
        return self.manager

    async def with_webex(self, url=None, status="active", answer=None):
        """`answer` is what stands at WEBEX_WEBHOOK_URL."""
        self.webex = SimulatedWebex()
        root = await self.stage.stack.enter_async_context(serving(answer or JSONResponse({"status": "ignored"})))
        url = url or f"{root}/webhooks/webex"
        for resource in RESOURCES:
            hook = {"id": resource, "resource": resource, "event": "created", "targetUrl": url, "status": status}
            self.webex.webhooks.append(hook)
        self.set(
            WEBEX_BASE_URL=f"{await self.stage.stack.enter_async_context(serving(self.webex.app))}/v1",
            WEBEX_TEAMS_ACCESS_TOKEN=self.webex.token,
            WEBEX_WEBHOOK_SECRET="a-webhook-secret",
            WEBEX_ALLOWED_USERS="@example.com",
            WEBEX_WEBHOOK_URL=root,
        )
        return self.webex

    async def with_model(self, script):
        model = ScriptedModel(script)
        url = await self.stage.stack.enter_async_context(serving(model.app))
        self.set(OPENAI_BASE_URL=f"{url}/v1", OPENAI_API_KEY="sk-a-model-key")
        return model

    async def examine(self):
        output = io.StringIO()
        passed = await examine(Console(file=output, width=40))
        self.text = output.getvalue()
        assert passed == (not self.lines("FAILED"))
        assert [call for call in self.manager.calls if call[0] != "GET" and call[1] not in HARMLESS_POSTS] == []
        assert not self.webex or all(call.startswith("GET") for call in self.webex.calls)
        assert [secret for secret in SECRETS if secret in self.text] == []
        return passed

    def lines(self, state):
        return [" ".join(line.split()[1:]) for line in self.text.splitlines() if line.startswith(state)]

    def says(self, state, subject, *words):
        return any(line.startswith(subject) and all(word in line for word in words) for line in self.lines(state))

    async def fails_only(self, subject, *words):
        await self.examine()
        assert len(self.lines("FAILED")) == 1, self.text
        return self.says("FAILED", subject, *words)


@pytest.fixture
async def clinic(stage, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    clinic = Clinic(stage, monkeypatch)
    clinic.set(WANSLEUTH_DATA_DIR=stage.folder, WANSLEUTH_MANAGER_CALLS_PER_SECOND=1000, NO_PROXY="*", no_proxy="*")
    await clinic.lab()
    return clinic


@pytest.fixture
async def certificate(clinic, tmp_path):
    """Puts the lab behind TLS, with a self-signed certificate for 127.0.0.1 alone."""
    if not shutil.which("openssl"):
        pytest.skip("openssl is not installed")
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=manager"
    options = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    await asyncio.to_thread(subprocess.run, [*command.split(), *options], check=True, capture_output=True)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate, key)

    async def pipe(reader, writer):
        with suppress(OSError):
            while chunk := await reader.read(65536):
                writer.write(chunk)
        writer.close()

    async def relay(reader, writer):
        from_lab, to_lab = await asyncio.open_connection("127.0.0.1", int(clinic.stage.url.rpartition(":")[2]))
        await asyncio.gather(pipe(reader, to_lab), pipe(from_lab, writer))

    async with await asyncio.start_server(relay, "127.0.0.1", 0, ssl=context) as server:
        clinic.port = server.sockets[0].getsockname()[1]
        clinic.set(VMANAGE_URL=f"https://127.0.0.1:{clinic.port}")
        yield certificate


def server_says(**data):
    return JSONResponse({"data": {"platformVersion": "20.12.3", "roles": ["netadmin"], **data}})


async def test_a_sound_installation_passes_every_check_with_one_login(clinic, certificate):
    clinic.set(VMANAGE_CA_BUNDLE=certificate)
    clinic.manager.start_foreign_trace(10, 10)
    await clinic.with_webex()
    await clinic.with_model(lambda request: Call("route", next="Tracer"))
    assert await clinic.examine()
    assert clinic.lines("warning") == clinic.lines("skipped") == []
    subjects = ("Settings", "Database", "TLS", "Login", "Release 20.12.3", "Rights", "Inventory", "Other reads")
    subjects += ("Data Stream", "NWPI reads", "Existing trace", "Webex token", "Webex webhooks", "Model")
    assert [subject for subject in subjects if not clinic.says("ok", subject)] == []
    assert clinic.manager.logins == 1


async def test_parts_that_are_not_configured_are_skipped(clinic):
    assert await clinic.examine()
    assert all(clinic.says("skipped", part) for part in ("TLS", "Existing trace", "Webex", "Model"))


async def test_a_wrong_setting_is_named_and_the_rest_is_still_checked(clinic):
    clinic.set(WANSLEUTH_CAPTURE_SECONDS="soon")
    assert await clinic.fails_only("Settings", "WANSLEUTH_CAPTURE_SECONDS")
    assert clinic.says("ok", "Login")


@pytest.mark.parametrize(
    ("setting", "value", "part"),
    [
        ("VMANAGE_URL", "", "Manager"),
        ("DATABASE_URL", "mysql://bot:wrong-password@db/bot", "Database"),
        ("OPENAI_BASE_URL", "nowhere", "Model"),
        ("WEBEX_BASE_URL", "nowhere", "Webex"),
    ],
)
async def test_a_part_whose_address_is_wrong_is_not_tried_at_its_default(clinic, setting, value, part):
    clinic.set(**{setting: value})
    assert await clinic.fails_only("Settings", setting)
    assert clinic.says("skipped", part, setting)


async def test_half_configured_webex_and_alarms_are_named(clinic):
    room = (await clinic.with_webex()).room_id("alerts")
    clinic.set(WEBEX_ALLOWED_USERS="", WEBEX_ALERT_ROOM_ID=room, VMANAGE_WEBHOOK_PASS="a-hook-password")
    assert await clinic.fails_only("Settings", "WEBEX_ALLOWED_USERS")
    assert clinic.says("warning", "Settings", "VMANAGE_WEBHOOK_USER") and clinic.says("ok", "Alert room")


async def test_an_alert_room_that_the_bot_is_not_in_fails(clinic):
    await clinic.with_webex()
    clinic.set(WEBEX_ALERT_ROOM_ID="alerts")
    assert await clinic.fails_only("Alert room", "WEBEX_ALERT_ROOM_ID")


async def test_an_untrusted_certificate_fails_before_the_password_is_sent(clinic, certificate):
    assert await clinic.fails_only("TLS", "VMANAGE_CA_BUNDLE")
    assert clinic.manager.calls == []


async def test_a_certificate_for_another_name_is_told_apart(clinic, certificate):
    clinic.set(VMANAGE_CA_BUNDLE=certificate, VMANAGE_URL=f"https://localhost:{clinic.port}")
    assert await clinic.fails_only("TLS", "a name that the certificate lists")


async def test_verification_that_is_off_is_a_warning(clinic, certificate):
    clinic.set(VMANAGE_VERIFY_TLS="false")
    assert await clinic.examine()
    assert clinic.says("warning", "TLS", "VMANAGE_VERIFY_TLS")


async def test_an_address_that_is_no_manager_is_named(clinic):
    clinic.manager.overrides["j_security_check"] = error(404, "Not Found", "")
    assert await clinic.fails_only("Manager", "VMANAGE_URL")


async def test_a_wrong_password_is_tried_once_however_often_doctor_runs(clinic):
    clinic.set(VMANAGE_PASS="wrong-password")
    for _ in range(3):
        assert await clinic.fails_only("Login", "VMANAGE_PASS", "15 min")
    assert clinic.manager.failed_logins == 1
    clinic.set(VMANAGE_PASS="lab-password")
    assert await clinic.examine()


@pytest.mark.parametrize("path", ["data/wansleuth.sqlite", "data"])
async def test_a_broken_database_does_not_hide_the_manager(clinic, tmp_path, path):
    (tmp_path / path).parent.mkdir(exist_ok=True)
    (tmp_path / path).write_text("neither a database nor a folder" * 10)
    assert await clinic.fails_only("Database", "WANSLEUTH_DATA_DIR")
    assert clinic.says("ok", "Data Stream")
    clinic.set(VMANAGE_PASS="wrong-password")
    await clinic.examine()
    assert clinic.says("FAILED", "Login", "lock the account")
    assert "15 min" not in clinic.text
    assert clinic.manager.failed_logins == 1


async def test_postgresql_is_checked_for_its_name_its_user_and_writing(clinic, database_url):
    clinic.set(DATABASE_URL=database_url)
    assert await clinic.examine()
    assert clinic.says("ok", "Database", "PostgreSQL")
    read_only = f"{database_url}?options=-c%20default_transaction_read_only%3Don"
    for url in (f"{database_url}_typo", database_url.replace("wansleuth@", "nobody:wrong-password@"), read_only):
        clinic.set(DATABASE_URL=url)
        assert await clinic.fails_only("Database", "DATABASE_URL")


@pytest.mark.parametrize(("release", "state"), [("20.3.7", "FAILED"), ("20.9.5", "warning"), ("", "warning")])
async def test_an_old_or_unknown_release_is_named(clinic, release, state):
    clinic.manager.overrides["client/server"] = server_says(platformVersion=release)
    await clinic.examine()
    assert clinic.says(state, "Release", release, "20.12")


async def test_a_read_only_account_is_told_the_right_it_lacks(clinic):
    await clinic.lab(read_only=True)
    assert await clinic.fails_only("Rights", "write on Device Monitoring")


async def test_a_teams_own_user_group_is_not_taken_for_read_only(clinic):
    clinic.manager.overrides["client/server"] = server_says(roles=["noc"])
    assert await clinic.examine()
    assert clinic.says("warning", "Rights", "Device Monitoring")


@pytest.mark.parametrize(
    ("paths", "right"),
    [
        ("device/interface", "Device Monitoring"),
        ("ipRoutes", "Routing"),
        ("omp/routes", "Routing"),
        ("bfd/sessions", "Routing"),
        ("app-route", "Policy"),
        ("config/running device/config", "Device Inventory"),
        ("policy/definition", "Policy Configuration"),
        ("auditlog", "Audit Log"),
    ],
)
async def test_a_forbidden_read_names_its_right(clinic, paths, right):
    clinic.manager.overrides |= dict.fromkeys(paths.split(), error(403, "Forbidden", ""))
    assert await clinic.fails_only("Rights", f"read on {right}.")


async def test_a_fabric_with_no_edge_to_trace_fails(clinic):
    await clinic.lab(edges={name: {"reachable": False} for name in clinic.manager.scenario.edges})
    assert await clinic.fails_only("Inventory", "0 of 2")


async def test_data_stream_that_is_off_says_where_to_enable_it(clinic):
    await clinic.lab(data_stream=False)
    assert await clinic.fails_only("Data Stream", "Administration > Settings")


async def test_reads_that_a_release_lacks_are_warnings_and_its_demo_trace_is_parsed(clinic):
    await clinic.lab(release="20.18")
    assert await clinic.examine()
    assert all(clinic.says("warning", "NWPI", read) for read in ("active flows", "event readout", "packet detail"))
    assert clinic.says("ok", "Existing trace", "nwpi_demo_example1")


@pytest.mark.parametrize(("path", "read"), [("traceHistory", "trace history"), ("FlowWithQuery", "finished flows")])
async def test_a_read_that_every_diagnosis_needs_fails(clinic, path, read):
    await clinic.lab(release="20.18")
    clinic.manager.overrides[path] = error(404, "Not Found", "")
    assert await clinic.fails_only("NWPI reads", read)


async def test_a_trace_recorded_on_a_real_manager_is_parsed(clinic):
    for read in ("traceHistory", "traceFinFlowWithQuery"):
        clinic.manager.overrides[read] = JSONResponse(sample(f"nwpi-{read}"))
    assert await clinic.examine()
    assert clinic.says("ok", "Existing trace", "3 of 3")


async def test_unreadable_fields_fail_and_ask_for_a_capture(clinic):
    await clinic.lab(release="20.18")
    clinic.manager.overrides["traceFinFlowWithQuery"] = JSONResponse({"data": [{"flow_id": 1, "source": "10.0.0.1"}]})
    assert await clinic.fails_only("Existing trace", "src_ip", "wansleuth capture 16 --anonymize")


async def test_a_refused_webex_token_is_named(clinic):
    await clinic.with_webex()
    clinic.set(WEBEX_TEAMS_ACCESS_TOKEN="wrong-token")
    assert await clinic.fails_only("Webex token", "WEBEX_TEAMS_ACCESS_TOKEN")


@pytest.mark.parametrize(
    ("hooks", "said"),
    [({"status": "inactive"}, "disabled"), ({"url": "https://old.example.com/wrong-token"}, "another address")],
)
async def test_webhooks_that_deliver_nothing_fail(clinic, hooks, said):
    await clinic.with_webex(**hooks)
    assert await clinic.fails_only("Webex webhooks", said, "wansleuth serve")


async def test_a_webhook_address_that_cannot_be_reached_or_is_anothers_is_not_ok(clinic):
    await clinic.with_webex(answer=JSONResponse({}, 502))
    assert await clinic.examine() and clinic.says("warning", "Webex webhooks", "HTTP 502", "WEBEX_TRANSPORT")
    await clinic.with_webex(url=f"http://127.0.0.1:{free_port()}/webhooks/webex")
    clinic.set(WEBEX_WEBHOOK_URL="")
    assert await clinic.examine() and clinic.says("warning", "Webex webhooks", "cannot be reached")


async def test_a_webhook_for_all_resources_does_not_bring_the_buttons(clinic):
    hooks = (await clinic.with_webex()).webhooks
    hooks[:] = [hooks[0] | {"resource": "all", "event": "all"}]
    assert await clinic.examine() and clinic.says("warning", "Webex webhooks", "none yet for attachmentActions.")


async def test_a_misspelled_setting_is_a_warning(clinic):
    clinic.set(WANSLEUTH_CONFIRM_SITE=300)
    assert await clinic.examine() and clinic.says("warning", "Settings", "Did you mean WANSLEUTH_CONFIRM_SITES?")


async def test_webhooks_that_are_yet_to_be_registered_are_a_warning(clinic):
    (await clinic.with_webex()).webhooks.clear()
    assert await clinic.examine()
    assert clinic.says("warning", "Webex webhooks", "messages", "wansleuth serve")


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ("Tracer, I would say.", "tool calling"),
        (Failure(400), "tool calling"),
        (Failure(401, "invalid_api_key", "Incorrect API key: sk-a-model-key"), "OPENAI_API_KEY"),
        (Failure(404), "OPENAI_MODEL"),
        (Failure(429, "insufficient_quota"), "credit"),
    ],
)
async def test_a_model_that_cannot_call_a_tool_fails(clinic, answer, said):
    await clinic.with_model(lambda request: answer)
    assert await clinic.fails_only("Model", said)


async def test_a_server_that_refuses_only_a_forced_call_passes(clinic):
    await clinic.with_model(lambda asked: Failure(400) if "tool_choice" in asked.body else Call("route", next="Tracer"))
    assert await clinic.examine()
    assert clinic.says("ok", "Model")


async def test_what_the_manager_says_stays_text_on_one_line_without_secrets(clinic):
    await clinic.with_webex()
    clinic.manager.overrides["bfd"] = error(400, "[/bold] [red]\x1b[2J :smile:\nlab-password", "lab-webex-token")
    assert await clinic.examine()
    assert clinic.says("warning", "Status reads", "[/bold] [red]", ":smile:", "pages show it.")
    assert "\x1b" not in clinic.text


async def test_the_command_exits_with_one_when_a_check_fails(clinic):
    await clinic.lab(data_stream=False)
    command = await asyncio.create_subprocess_exec(sys.executable, "-m", "wansleuth", "doctor", stdout=subprocess.PIPE)
    output, _ = await command.communicate()
    assert (command.returncode, b"Data Stream is off" in output) == (1, True)
