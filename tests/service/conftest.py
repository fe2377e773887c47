import pytest


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr("wansleuth.cli.serve.ALARM_BATCH_SECONDS", 0.05)
    monkeypatch.setattr("wansleuth.service.durable.RETRY_SECONDS", 0.01)
    monkeypatch.setattr("wansleuth.store.errors.RETRY_SECONDS", 0.05)
    # A crowded machine must not add a message that a test does not expect.
    monkeypatch.setattr("wansleuth.service.turns.SIGN_OF_LIFE_SECONDS", 60)
