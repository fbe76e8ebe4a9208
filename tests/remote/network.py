"""A GM's host and players' devices, joined by a network that can lose, repeat, delay and reorder messages."""

from functools import partial

from engine.seats.known import known_encounter
from ui.controller.controller import Controller
from ui.remote.guest import Guest
from ui.remote.host import Host, Surroundings
from ui.remote.messages import Claim, Commanded, Rolled


class Device(Guest):
    def __init__(self, network, peer, key=None):
        super().__init__(key or f"key-of-{peer}".ljust(16, "."), partial(network.post, peer, "gm"), self._count_redial)
        self.network, self.peer, self.replies, self.redials = network, peer, [], 0
        self.replied.subscribe(self.replies.append)

    def _count_redial(self):
        self.redials += 1

    @property
    def known(self):
        return known_encounter(self.snapshot, self.status.own)

    @property
    def said(self):
        return self.replies[-1].text if self.replies else ""

    def play(self, command, *more):
        self.ask(Commanded, self.revision, command, *more)
        self.network.deliver()

    @property
    def asked_to_roll(self):
        return [(roll.purpose, roll.dice) for roll in self.status.rolls]

    def roll(self, *totals):
        self.ask(Rolled, tuple(zip((roll.number for roll in self.status.rolls), totals, strict=False)))
        self.network.deliver()


class Network:
    """With an `rng` and some `trouble`, it is a bad one."""

    def __init__(self, fight, rng=None):
        self.controller, self.rng, self.trouble = Controller(fight), rng, 0
        self.devices, self.in_flight, self.sent, self.cut = {}, [], [], set()
        self.time, self.visits, self.told, self.cards, self.pictures = 0, 0, [], [], []
        self.host = None
        self.reload_gm()

    @property
    def state(self):
        return self.controller.state

    def reload_gm(self):
        def send(peers, text):
            for peer in peers:
                self.post("gm", peer, text)

        self.visits += 1
        self.controller = Controller(self.controller.fight)
        around = Surroundings(
            send,
            lambda: self.time,
            lambda peer, key, view: self.pictures.append((peer, key)),
            lambda call, at_once: self.cards.append(call),
            self.controller.submit,
        )
        self.host = Host(self.controller, around, self.visits, self.host.seats.kept if self.host else ())
        self.host.told.subscribe(self.told.append)

    def post(self, source, to, text):
        self.sent.append((source, to, text))
        copies = self.rng.choice((0, 0, 2, 3)) if self.trouble and self.rng.random() < self.trouble else 1
        self.in_flight += [(source, to, text)] * (0 if {source, to} & self.cut else copies)

    def deliver(self):
        """On a bad network, some messages are left in flight."""
        self.host.publish()
        while self.in_flight and not (self.trouble and self.rng.random() < self.trouble):
            source, to, text = self.in_flight.pop(self.rng.randrange(len(self.in_flight)) if self.trouble else 0)
            self.time += 0.01
            if to == "gm":
                self.host.heard(source, text)
            elif to in self.devices:
                self.devices[to].heard(text)

    def wait(self, seconds):
        for _ in range(seconds):
            self.time += 1
            for device in self.devices.values():
                device.tick()
            self.deliver()

    def do(self, command, **how):
        answer = self.controller.submit(command, warned=self.controller.fight.plan(command).warning, **how)
        self.deliver()
        return answer

    def arrive(self, peer, key=None):
        device = self.devices[peer] = Device(self, peer, key)
        device.greet()
        self.deliver()
        return device

    def reload(self, device):
        del self.devices[device.peer]
        return self.arrive(device.peer + "+", device.key)

    def seat(self, name, *units):
        device = self.arrive(name)
        device.ask(Claim, name, units)
        self.deliver()
        self.answer()
        return device

    @property
    def request(self):
        (only,) = self.host.requests
        return only

    def answer(self, choice=0):
        self.host.answer(self.request.number, choice)
        self.deliver()

    def sent_to(self, device):
        return [text for _, to, text in self.sent if to == device.peer]
