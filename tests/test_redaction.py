import json
import random

import pytest

from wansleuth.redaction import Redactor

FORMS = [
    *['"password": "{}"', "'db_password'='{}'", "db_password={}", "access_token={}", "client_secret: {}"],
    *["VMANAGE_PASS={}", "PGPASSWORD={}", "accessToken: {}", "SECRET_KEY = {}", "api key: {}", "contraseña: {}"],
    *['password: "two {}"', "password='{} words'", "password: “two {}”", '{{\\"password\\": \\"two {}\\"}}'],
    *["https://admin:{}@host/", "postgresql://bot:a@{}@db/x", "curl -u admin:{} x", "--password {}", "?key={}"],
    *["<password>{}</password>", "Authorization: Bearer {}", "Cookie: JSESSIONID={}", "password=&quot;a {}&quot;"],
    *["username admin privilege 15 secret 9 {}", "username admin password {}", "enable secret {}", " key 7 {}"],
    *["snmp-server community {} RO", "community {} rw", "snmp-server host 10.1.1.1 version 2c {}", " password {}"],
    *["pre-shared-key {}", "pre-shared-key local 6 {}", "crypto isakmp key {} address 10.1.1.1", "key-string 7 {}"],
    *["neighbor 10.1.1.1 password 7 {}", "tacacs-server host 10.1.1.1 key {}", "ppp chap password 0 {}", " key {}"],
    *["ip ospf message-digest-key 1 md5 {}", "snmp-server user a g v3 auth sha {0} priv aes 128 {0}"],
    *["**password:** {}", "**Password**: {}", "pw: {}", "creds are admin/{}", "password changed from {0} to {0}"],
    *["standby 1 authentication {}", "vrrp 1 authentication text {}", "ip nhrp authentication {}"],
    *["standby 1 authentication md5 key-string {}", "snmpwalk -v2c -c {} 10.1.1.1", "sshpass -p {} ssh a@b"],
    "-----BEGIN RSA PRIVATE KEY-----\nMIIE\n{}\n-----END RSA PRIVATE KEY-----",
]
IN_A_SENTENCE = ["the password is {}.", "with password {}", "community {}", "Password for user ana changed to {}"]
IN_A_SENTENCE += ["password:\n{}", "la contraseña es {}", 'the password is "two {}"']
IN_A_SENTENCE += ["the password for the core router is {}", "PSK is {}", "I logged in with admin/{}"]


@pytest.mark.parametrize("form", FORMS + IN_A_SENTENCE)
def test_a_secret_of_any_shape_is_blanked_and_the_lines_around_it_stay(form):
    dice, redact = random.Random(form), Redactor()
    for secret in ["plainword"] * (form in FORMS) + [
        f"Zq7{''.join(dice.choices('aB3_.+/=-', k=9))}x" for _ in range(9)
    ]:
        text = f"before\n{form.format(secret)}\n!after"
        blanked = redact(text)
        assert secret not in blanked and blanked.startswith("before\n") and blanked.endswith("\n!after")
        assert redact(blanked) == blanked
        assert secret not in json.dumps(redact.in_json({"a": [text, json.dumps({"b": text})]}))
        assert redact.may_hold_a_secret(json.dumps(text))


@pytest.mark.parametrize(
    "text",
    [
        "the password reset page is down, and the password is wrong",
        "cannot reach password portal.corp.com or token 10.1.1.5 or secret tcp/443",
        "the community college in Lisbon; the key sites are 10 and 20",
        "https://manager:8443/users/ana@example.com",
        "Invalid password. Password changed for user admin",
        "route-map A permit 10\n set community 65000:100 additive\n match community LIST_1",
        " neighbor 10.1.1.1 send-community both\n class type inspect A\n  pass",
        "key chain A\n key 1\n  accept-lifetime 1\nservice password-encryption\ntunnel key 100",
        "ip access-list extended SECRET\n 10 permit ip object-group SECRET object-group Db_1",
        "pre-shared-key mismatch on Tunnel100; the token is 15min old; Password: incorrect",
        "password reset traffic from Lisbon_10-1 to Munich_DC100-1",
        "login with tacacs/radius fails, and so does a log in using tcp/22",
        "input_tokens: 500, bypass=1, secretary: Ana",
    ],
)
def test_ordinary_text_and_configuration_stay(text):
    assert Redactor()(text) == text


def test_a_banner_keeps_its_end_and_a_quoted_value_its_quotes():
    assert Redactor()("banner motd ^Cpassword: x^C\nhostname a") == "banner motd ^Cpassword: ***^C\nhostname a"
    assert Redactor()('{"password": "a b", "site": 10}') == '{"password": "***", "site": 10}'


def test_a_configured_secret_is_blanked_however_it_is_escaped_but_not_inside_a_name():
    redact = Redactor(['p&ss"w/rd', "wansleuth", "lab"])
    assert redact('p&ss"w/rd p&amp;ss&quot;w/rd p%26ss%22w%2Frd p&ss\\"w/rd') == "*** *** *** ***"
    assert redact("wansleuth-0af3 of the lab, by wansleuth") == "wansleuth-0af3 of the lab, by ***"


def test_json_inside_a_string_stays_json():
    blanked = Redactor().in_json({"definition": '{"token": 12345, "match": "a"}', "userPassword": "x", "cookie": None})
    assert json.loads(blanked["definition"]) == {"token": "***", "match": "a"}
    assert (blanked["userPassword"], blanked["cookie"]) == ("***", None)


@pytest.mark.parametrize("seed", range(20))
def test_a_secret_is_found_at_any_depth_and_beside_any_values(seed):
    dice, value = random.Random(seed), "password=Tr0ub4dor"
    for _ in range(dice.randrange(6)):
        members = [value, *dice.sample([1, None, "up", True, [], {}, [2.5], {"a": "b"}], dice.randrange(4))]
        dice.shuffle(members)
        value = dice.choice([members, dict(zip("abcd", members, strict=False))])
    assert json.dumps(Redactor().in_json(value)) == json.dumps(value).replace("Tr0ub4dor", "***")
