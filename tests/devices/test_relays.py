"""Finding each other through a relay that filters, refuses and limits, and saying why when that fails."""

import json

from playwright.sync_api import TimeoutError as TimedOut

from tests.browser.table import expect
from tests.devices.conftest import clock_moved

# The connection's frame with no Python around it, which would cost seconds for each device.
FRAME = """(room) => {
  const frame = document.body.appendChild(Object.assign(document.createElement('iframe'), {src: 'connection.html'}));
  const order = (...parts) => frame.contentWindow.postMessage(parts, location.origin);
  const open = (more) => order('open', [], JSON.stringify({servers: [], ...room, ...more}));
  window.news = [];
  addEventListener('message', ({data: [kind, peer, text]}) => {
    news.push([kind, peer, text]);
    if (kind === 'loaded') room.secret ? open() : order('invent', [], '');
    if (kind === 'invented') open({secret: (window.secret = peer), identity: text});
  });
}"""
# A network that lets nothing through between devices.
WALLED = """{ const Real = RTCPeerConnection;
  window.RTCPeerConnection = function (config) { return new Real({...config, iceTransportPolicy: 'relay'}); }; }"""
# As in ui/remote/reach.py.
_ATTEMPT_MS = 30_000
NO_HOST_TIME = "window.fetch = async () => new Response();"


def frame(room, gm=None, script=""):
    page = room.page(touch=True, script=script)
    page.goto(f"{room.site}licences.txt")
    secret = gm and gm.wait_for_function("window.secret").json_value()
    page.evaluate(FRAME, {"relay": room.relay, "secret": secret})
    return page


def hears(page, *start, times=1, timeout=None):
    like = f"(told) => {json.dumps(start)}.every((part, index) => part === told[index])"
    page.wait_for_function(f"news.filter({like}).length >= {times}", polling=100, timeout=timeout)


def joins(page):
    """Wait for the connection. Like a player's page, load the frame again if an attempt has come to nothing."""
    try:
        hears(page, "joined", timeout=_ATTEMPT_MS)
    except TimedOut:
        page.evaluate("news.length = 0; document.querySelector('iframe').src = 'connection.html'")
        hears(page, "joined", timeout=_ATTEMPT_MS)


def test_phones_join_with_clocks_a_minute_ahead_and_a_minute_behind(room):
    gm = room.gm("mage-wars")
    room.invite(gm)
    ahead = room.phone(gm, "Ann", "Kestrel", script=clock_moved(60))
    behind = room.phone(gm, "Bo", "Maelis", script=clock_moved(-61))
    ahead.drag((7, 7), (8, 7))
    expect(behind.unit("Kestrel")).to_have_attribute("data-x", "8")
    assert set(room.policy.refused) == {"invalid: created_at is too far from now"}


def test_devices_meet_though_every_clock_is_hours_out(room):
    gm = frame(room, script=clock_moved(-7_200))
    joins(frame(room, gm, clock_moved(86_400)))


def test_four_phones_cost_a_relay_few_events_and_meet_only_the_gm(room):
    gm = frame(room)
    counting = "{ const Real = RTCPeerConnection; top.made = 0;"
    counting += "window.RTCPeerConnection = function (config) { top.made++; return new Real(config); }; }"
    phones = [frame(room, gm, counting) for _ in range(4)]
    for phone in phones:
        joins(phone)
    assert len(room.policy.accepted) <= 30 and not room.policy.refused
    assert [phone.evaluate("made") for phone in phones] == [1] * 4


def test_a_rate_limit_is_reported_and_waited_out(room):
    gm = frame(room)
    hears(gm, "relays", "working")
    room.policy.rate = 0
    phone = frame(room, gm)
    hears(phone, "relays", "busy")
    room.policy.rate, room.policy.period = 2, 2
    joins(phone)


def test_each_failure_is_reported_as_what_it_is(room):
    gm = frame(room)
    walled = frame(room, gm, WALLED)
    hears(walled, "found")
    hears(frame(room, gm, clock_moved(-600) + NO_HOST_TIME), "relays", "clock")
    room.policy.is_mute = True
    hears(frame(room, gm), "relays", "silent")
    room.policy.is_mute = False
    hears(walled, "unreached")
    hears(gm, "unreached")
    room.policy.refusal = "blocked: members only"
    hears(frame(room, gm), "relays", "refused", "blocked: members only")
    room.policy.refusal, room.policy.closing = "", "auth-required: sign in"
    deaf = frame(room, gm)
    hears(deaf, "relays", "refused", "auth-required: sign in")
    room.policy.closing = ""
    joins(deaf)
