"""Dou Dizhu's auction, bid by bid. `decide(seat, choices)` makes each choice."""


def for_points(first, decide):
    """The landlord and the starting stake, or None and 0."""
    landlord, stake = None, 0
    for seat in [(first + step) % 3 for step in range(3)]:
        said = decide(seat, ["pass", *(str(bid) for bid in (1, 2, 3) if bid > stake)])
        if said != "pass":
            landlord, stake = seat, int(said)
        if stake == 3:
            break
    return landlord, stake


def by_grabbing(first, decide):
    caller, landlord, stake = None, None, 0
    for seat in [(first + step) % 3 for step in range(3)]:
        if caller is None:
            if decide(seat, ["pass", "call"]) == "call":
                caller, landlord, stake = seat, seat, 1
        elif decide(seat, ["pass", "grab"]) == "grab":
            landlord, stake = seat, 2 * stake
    if landlord != caller and decide(caller, ["pass", "grab"]) == "grab":
        landlord, stake = caller, 2 * stake
    return landlord, stake


FORMS = {"points": for_points, "grab": by_grabbing}
