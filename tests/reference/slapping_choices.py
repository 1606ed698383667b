"""What a player of Ratscrew or a slap game decides. Each function takes their settings, and what they can see."""


def gambles(player, has_cards, cards_laid, is_laid_earlier, rng):
    """Whether someone who may slap does so unseen. `is_laid_earlier` says if any of some cards came before this one."""
    gamble = player.gamble
    if gamble is None:
        return False
    if has_cards:
        conditions = []
        if gamble.get("after"):
            conditions.append(is_laid_earlier(gamble["after"]))
        if gamble.get("pile") is not None:
            conditions.append(cards_laid >= gamble["pile"])
        is_tempted = bool(conditions) and all(conditions)
    else:
        is_tempted = gamble.get("when_out", False)
    return is_tempted and rng.random() < gamble.get("chance", 1)


def lets_go(player, has_cards, cards_at_stake):
    return has_cards and cards_at_stake < player.min_pile
