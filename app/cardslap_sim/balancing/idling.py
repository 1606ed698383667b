"""Playing must beat not playing: a card is no good if someone who hardly takes part still gets their wins."""

from collections.abc import Mapping, Sequence

from cardslap_analysis.statistics.metrics import Estimate, Metric
from cardslap_analysis.statistics.wins import Wins
from cardslap_sim.games import Game
from cardslap_simulate.tables.setups import Setup

IDLE_SHARE = Metric("idle_share", "share", "", "Share of their wins that someone keeps by not trying")
MOST_IDLE_SHARE = 0.5
_IDLE_MISS = 0.99


def idle_setups(game: Game, setup: Setup) -> list[Setup]:
    """For each player in turn, the table at which they overlook nearly everything."""
    setup = game.seated(setup)
    for seat in range(len(setup.players)):  # a slap share has become a reflex, and would overrule `miss`
        setup = setup.with_traits(seat, slap_share=None)
    return [setup.with_traits(seat, miss=_IDLE_MISS) for seat in range(len(setup.players))]


def idle_wins(setup: Setup, played: Sequence[Wins]) -> dict[str, Estimate]:
    """From those tables' games, each player's win rate when they are idle."""
    return {setup.names[seat]: wins.of(seat) for seat, wins in enumerate(played)}


def idle_share(idle: Mapping[str, Estimate], figures: Mapping[str, Estimate]) -> Estimate:
    """The largest share of their usual wins that any player keeps. Its interval is that of their idle games."""
    shares = []
    for name, wins in idle.items():
        usual = figures[f"win_rate.{name}"].value
        if usual:  # whoever never wins has nothing to keep
            shares.append(wins.times(1 / usual))
    return max(shares, key=lambda share: share.high or share.value or 0, default=Estimate(None))
