"""Plays the conversation that a solution stands for through the real engine, and records it as a test."""

import math
from collections import defaultdict, deque
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from scenarist.dialog.checks.symbolic.decoder import Decoder
from scenarist.dialog.checks.symbolic.environment import Environment
from scenarist.dialog.checks.symbolic.solver import Solution
from scenarist.dialog.checks.symbolic.step import SymbolicStep
from scenarist.dialog.checks.symbolic.usage import kind_of
from scenarist.dialog.checks.symbolic.values import EMPTY, NUMBER, Value
from scenarist.dialog.checks.testing import RecordedConversation, start_time
from scenarist.dialog.conversation import FAILURE
from scenarist.dialog.format.scenario import CANCEL, END, PERSON
from scenarist.dialog.format.tests import Test, TestStep
from scenarist.dialog.i18n import Text
from scenarist.dialog.nlu.understanding import Understanding
from scenarist.dialog.pretended_files import as_if_sent
from scenarist.dialog.runtime.compiled import Catalog
from scenarist.dialog.runtime.inputs import Message, NotApplicable, OperatorInput, WebhookCall, WebhookResult

MAX_REPEATS = 40
MAX_ADVANCE = 3660 * 86400

GO_ON = Text("OK")
UNCLEAR = Text("???")
WORDS = {
    CANCEL: Text("cancel"),
    PERSON: Text("talk to a person"),
    END: Text("goodbye"),
    "affirm": Text("yes"),
    "deny": Text("no"),
    "skip": Text("skip"),
    "repeat": Text("say that again"),
    "restart": Text("start over"),
    "question": Text("why is the sky blue?"),
}


class Player:
    """The engine is told what each message means, so what happens does not depend on the understander."""

    def __init__(self, catalog: Catalog, env: Environment, solution: Solution, path: Sequence[SymbolicStep]) -> None:
        self.env, self.solution, self.decoder = env, solution, Decoder(env, solution, path)
        now = self.decoder.instant(env.first_now)
        is_default = now == start_time(None, catalog.root.zone)
        self.test = Test(name="", now=None if is_default else now.isoformat(), context=self.decoder.context(), steps=[])
        self.conversation = RecordedConversation(catalog, self.test)
        self.conversation.webhooks = self._answer_call
        self.responses: dict[str, deque[WebhookResult]] = defaultdict(deque)
        for call in (each for step in path for each in step.calls if solution.holds(each.guard)):
            self.responses[call.endpoint].append(self.decoder.response(call, now.date()))

    def play(self, steps: Sequence[SymbolicStep]) -> None:
        """Stops early if the engine goes another way."""
        corrections: list[tuple[SymbolicStep, str, Value]] = []
        with suppress(NotApplicable):
            for step in steps:
                if step.place.phase == "open":
                    self._open(step)
                elif step.cause != "silent":
                    self._correct(corrections)
                    if self.conversation.state.is_over or self.conversation.state.frames[-1].node != step.place.node:
                        return
                    self._take(step)
                made = (each for each in step.corrections if self.solution.holds(each[0]))
                corrections += [(step, key, value) for _, key, value in made]
            self._correct(corrections)

    def _correct(self, corrections: list[tuple[SymbolicStep, str, Value]]) -> None:
        while corrections:
            step, key, value = corrections.pop(0)
            self._send(step, {self.env.slots[key][1]: self._slot_value(key, value)}, None, "inform")

    def _slot_value(self, key: str, value: Value) -> Any:
        conversation, kind = self.conversation, kind_of(self.env.slot(key))
        return self.decoder.slot(key, value, kind, conversation.now.date(), conversation.state.context)

    def _open(self, step: SymbolicStep) -> None:
        message = self._message(step, self._new_values(step), *self._meaning(step))
        heard = message.understanding
        if heard and (heard.intent or heard.dialog_act not in (None, "inform") or heard.slots):
            # A test opens with text only, so values have to be spelled out.
            opening = ", ".join(filter(None, [message.text, *map(str, message.slots.values())]))
            self.test = self.test.model_copy(update={"opening": opening})
            self.conversation.run(message)
        else:
            self.conversation.run(None)

    def _take(self, step: SymbolicStep) -> None:
        conversation = self.conversation
        if now := step.heard.store.get("system.now"):
            self._advance((self.decoder.instant(now.amount) - conversation.now).total_seconds(), fires=False)
        if conversation.state.is_over:
            return
        if step.cause == "operator":
            if self.decoder.value(step.heard.store["context.handoff"]) == "returned":
                conversation.run(OperatorInput("hand_back", "operator"))
            else:
                self._wait_for_timer()
            return
        values, skips = self._fill(step)
        if step.cause != "reply" and (values or skips):
            self._send(step, values, None, "skip" if skips else None)
            values, skips = {}, False
        if step.cause == "timer":
            self._wait_for_timer()
        elif step.cause == "exhaust":
            self._exhaust_fallbacks(step)
        else:
            self._pad_turns(step)
            intent, act = self._meaning(step)
            self._send(step, values, intent, "skip" if skips and act in (None, "inform") else act)

    def _fill(self, step: SymbolicStep) -> tuple[dict[str, Any], bool]:
        """Answers the node's questions, but for the last message. Returns its values, and whether it is a skip."""
        pending, scope = self._new_values(step), step.heard
        notes = {name: scope.store.get(scope.state_key(f"passed.{name}")) for name in step.node.collect_slots}
        frame = self.conversation.state.frames[-1]
        skips = [n for n, note in notes.items() if note and self.solution.holds(note.kinds[NUMBER])]
        skips = [name for name in skips if name not in (*frame.passed, *frame.slots, *pending)]
        while (frames := self.conversation.state.frames) and (pending or skips):
            asked = frames[-1].asking
            names = [name for name in pending if name == asked or not scope.scenario.slots[name].type.is_consent]
            if not names and asked not in skips:
                break
            values = {name: pending.pop(name) for name in names}
            skips = [name for name in skips if name != asked]
            if not pending and not skips:
                return values, not values
            self._send(step, values, None, None if values else "skip")
        return {}, False

    def _new_values(self, step: SymbolicStep) -> dict[str, Any]:
        env, scope, state = self.env, step.heard, self.conversation.state
        stored = state.frames[-1].slots if state.frames else {}
        found, volunteers = {}, self.solution.holds(env.unasked)
        for name in scope.scenario.slots if volunteers else step.node.collect_slots:
            key = scope.key(name)
            value = scope.store.get(key) or env.initial.get(key)
            if value is None or name in stored or (key not in step.live and name not in step.node.collect_slots):
                continue
            is_answer = name in step.node.collect_slots and self.decoder.kind(value) is not None
            if is_answer or (volunteers and self.solution.amount(value.offered) <= step.position):
                found[name] = self._slot_value(key, value)
        return found

    def _meaning(self, step: SymbolicStep) -> tuple[str | None, Any]:
        intent, act = (self.decoder.value(step.heard.local[field]) for field in ("nlu.intent", "nlu.dialog_act"))
        is_free = step.heard.local["nlu.dialog_act"] == EMPTY
        return intent, "inform" if is_free and not intent else act

    def _pad_turns(self, step: SymbolicStep) -> None:
        """Raises the turn counters to the solution's with requests to repeat, which change nothing else."""
        for _ in range(MAX_REPEATS):
            state, scope = self.conversation.state, step.heard
            counts = [(scope.local.get("system.node_turns"), state.frames[-1].node_turns if state.frames else 0)]
            counts.append((scope.store.get("system.turns"), state.turn))
            behind = [self.solution.amount(wanted.amount) > count + 1 for wanted, count in counts if wanted]
            if not any(behind):
                return
            self._send(step, {}, None, "repeat")

    def _exhaust_fallbacks(self, step: SymbolicStep) -> None:
        for _ in range(min(step.node.params.max_fallbacks + 1, MAX_REPEATS)):
            self._send(step, {}, None, None)
            frames = self.conversation.state.frames
            if not frames or not frames[-1].fallbacks:
                return

    def _wait_for_timer(self) -> None:
        if (due := self.conversation.state.wake_at) is not None:
            self._advance(max(due - self.conversation.now.timestamp(), 0), fires=True)

    def _advance(self, seconds: float, fires: bool) -> None:
        if fires or seconds > 0:
            self.test.steps.append(TestStep(advance_seconds=math.ceil(min(seconds, MAX_ADVANCE))))
            self.conversation.advance(self.test.steps[-1].advance_seconds or 0)

    def _send(self, step: SymbolicStep, values: dict[str, Any], intent: str | None, act: Any) -> None:
        message = self._message(step, values, intent, act)
        self.conversation.run(message)
        self.test.steps.append(TestStep(text=message.text or None, slots=values))

    def _message(self, step: SymbolicStep, values: dict[str, Any], intent: str | None, act: Any) -> Message:
        scenario, buttons = step.heard.scenario, step.node.buttons
        declared, words = scenario.intents.get(intent or ""), WORDS.get(intent or act)
        if declared and declared.examples:
            text = declared.examples[0]
        elif words or intent:
            text = words(scenario.language) if words else str(intent).replace("_", " ")
        elif values:
            text, act = "", act if step.heard.local["nlu.dialog_act"] != EMPTY else "inform"
        elif act is None:
            text = UNCLEAR(scenario.language)
        else:
            text = buttons[0] if len(buttons) == 1 else GO_ON(scenario.language)
        return as_if_sent(Message(text, values, Understanding(intent, act, values, by="client")))

    def _answer_call(self, call: WebhookCall) -> WebhookResult:
        waiting = self.responses[call.endpoint]
        result = waiting.popleft() if waiting else WebhookResult(self.test.webhooks.get(call.endpoint, {}))
        if result.failure is None:
            self.test.webhooks[call.endpoint] = result.response
        elif result.status:
            failure = {"status": result.status, "body": result.response, "method": call.method}
            earlier = self.test.webhooks.get(call.endpoint)
            self.test.webhooks[call.endpoint] = (earlier if isinstance(earlier, dict) else {}) | {FAILURE: failure}
        return result
