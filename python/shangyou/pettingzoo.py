"""Every game as a PettingZoo AEC environment, with the observations and actions of `Encoding`."""

import secrets
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from shangyou import _core
from shangyou._env.encoding import Encoding
from shangyou._errors import Error, RulesError, bad_argument, needing, not_a_choice
from shangyou._games import Game, State
from shangyou._stored.migration import check_version, migrated, under, version_of

with needing("pettingzoo"):
    from gymnasium import logger, spaces
    from pettingzoo import AECEnv  # type: ignore[import-untyped]

__all__ = ["Env", "env"]

_RENDER_MODES = ["ansi", "human"]


def env(game: Game | str, *, render_mode: str | None = None, **options: object) -> "Env":
    """An environment for a game, or for a game's name and options. An episode is one deal."""
    if isinstance(game, str):
        game = _core.game(game, options)
    elif options:
        message = "options go with a game's name; a game already has its own"
        raise bad_argument(message, "options", RulesError)
    if render_mode not in (None, *_RENDER_MODES):
        message = f"render_mode must be 'ansi', 'human' or None, not {render_mode!r}"
        raise not_a_choice(message, "render_mode", render_mode, _RENDER_MODES)
    return Env(Encoding(game), render_mode)


class Env(AECEnv):  # type: ignore[misc]
    """Agent `player_i` sits in seat i. `env` makes one."""

    agent_selection: str

    def __init__(self, encoding: Encoding, render_mode: str | None) -> None:
        super().__init__()
        self.encoding = encoding
        self.render_mode = render_mode
        self.metadata = {
            "name": f"shangyou_{encoding.game.name}_v0",
            "render_modes": list(_RENDER_MODES),
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(encoding.game.players)]
        self.agents: list[str] = []
        self.observation_spaces = {agent: _observations(encoding) for agent in self.possible_agents}
        self.action_spaces = {
            agent: spaces.Discrete(encoding.action_count) for agent in self.possible_agents
        }
        self._seed, self._next_deal = secrets.randbits(64), 0
        self._state: State | None = None
        self._chosen: tuple[int, ...] = ()  # the mover's actions towards an unfinished move

    @property
    def game_state(self) -> State:
        """The deal with all hands open, without the cards of an unfinished Sheng Ji move."""
        if self._state is None:
            raise Error("call reset() first", code="needs_reset")
        return self._state

    @property
    def state_space(self) -> spaces.Box:
        """That of `state`."""
        size = len(self.possible_agents) * self.encoding.observation_size
        return spaces.Box(-128, 127, (size,), np.int8)

    def state(self) -> NDArray[np.int8]:
        """Every agent's observation, end to end, which shows a critic all the hands."""
        return np.concatenate(
            [self.observe(agent)["observation"] for agent in self.possible_agents]
        )

    def observation_space(self, agent: str) -> spaces.Dict:
        """A dict of `observation` and `action_mask`."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """The actions of `Encoding`."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start `game.deal(seed)`, or without a seed the next deal of the last one."""
        seed, index = (self._seed, self._next_deal) if seed is None else (seed, 0)
        state = self.encoding.game.deal(seed, index)
        self._seed, self._next_deal = seed, index + 1
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._enter(state)

    def observe(self, agent: str) -> dict[str, NDArray[np.int8]]:
        """What this agent knows, and which actions it may take."""
        if agent not in self.possible_agents:
            message = f"the agents are {', '.join(self.possible_agents)}, not {agent!r}"
            raise not_a_choice(message, "agent", agent, self.possible_agents)
        seat = self.possible_agents.index(agent)
        view = self.game_state.view(seat)
        chosen = self._chosen if seat == view.turn else ()
        return {
            "observation": self.encoding.observe(view, chosen),
            "action_mask": self.encoding.mask(view, chosen).view(np.int8),
        }

    def step(self, action: SupportsIndex | None) -> None:
        """Take the selected agent's action. One that is refused changes nothing."""
        state = self.game_state
        if not self.agents:
            raise Error("the episode is over: call reset()", code="needs_reset")
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            if not state.is_over:  # a wrapper cut it short, and no deal goes on without a seat
                self.truncations = dict.fromkeys(self.agents, True)
                self.agent_selection = next(iter(self.agents), self.agent_selection)
            return
        if action is None:
            raise TypeError(f"{self.agent_selection} is to move, so its action cannot be None")
        move = self.encoding.move(state.view(state.turn), [*self._chosen, action])
        if move is None:
            self._chosen += (int(action),)
        else:
            self._enter(state.after(move))

    def _enter(self, state: State) -> None:
        self._state, self._chosen = state, ()
        self.agent_selection = self.possible_agents[state.turn or 0]
        if state.payoffs is not None:
            self.rewards = dict(zip(self.agents, state.payoffs, strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The table with all hands open: returned in the mode "ansi", printed in "human"."""
        if self.render_mode is None:
            logger.warn("render() needs an environment made with render_mode='ansi' or 'human'")
            return None
        text = "\n".join(self._lines())
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def _lines(self) -> list[str]:
        state, agents = self.game_state, self.possible_agents
        lines = [
            f"{'>' if seat == state.turn else ' '} {agents[seat]}: {hand}".rstrip()
            for seat, hand in enumerate(state.hands)
        ]
        if isinstance(state, _core.ShengjiState):
            lines.append(
                f"level {state.level}, trump {state.trump or 'none'}, "
                f"dealer {agents[state.dealer]}, points {state.points}"
            )
            if state.trick:
                lines.append(f"trick: {' / '.join(map(str, state.trick))}")
        elif state.to_beat is not None and state.by is not None:
            lines.append(f"to beat: {state.to_beat}, by {agents[state.by]}")
        if isinstance(state, _core.GuandanState):
            lines.append(f"level {state.level}")
        if state.payoffs is not None:
            lines.append(f"payoffs: {' '.join(map(str, state.payoffs))}")
        return lines

    def close(self) -> None:
        """There is nothing to release, but PettingZoo wants this beside `render`."""

    def __getstate__(self) -> tuple[int, dict[str, Any]]:
        return version_of(self.encoding.game), self.__dict__

    def __setstate__(self, stored: tuple[int, dict[str, Any]]) -> None:
        version, fields = stored
        check_version(version, "this pickle")
        self.__dict__.update(fields)
        if self._state is not None and version < version_of(self.encoding.game):
            migrated(version, self.encoding.game, self._resume_in)

    def _resume_in(self, game: Game) -> None:
        encoding, state = Encoding(game), under(game, self._state)
        if self._chosen:
            encoding.mask(state.view(state.turn), self._chosen)  # refuses a bad start of a move
        self.encoding, self._state = encoding, state


_Env = Env  # its name in the pickles of release 0.1.0


def _observations(encoding: Encoding) -> spaces.Dict:
    return spaces.Dict(
        observation=spaces.Box(-128, 127, (encoding.observation_size,), np.int8),
        action_mask=spaces.Box(0, 1, (encoding.action_count,), np.int8),
    )
