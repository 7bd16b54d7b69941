"""One small game, and the ways in which people's editors save it."""

from unicodedata import normalize

GAME = """\
# Les bêtes arrivent.
param difficulté = 1
enemy bête:
    health = 2 * difficulté
    on fâché: log "grr, ถอยไป"

wave चमगादड़ों_की_ré:
    spawn 2 bête at (12 + i,
        7.5) as ฝูง
    log "été: {count(ฝูง)}"
    signal fâché
    for ตัวนี้ in ฝูง:
        tell ตัวนี้: vanish

run चमगादड़ों_की_ré

test "deux bêtes":
    spawn 2 bête at (9, 5)
    expect count(bête) == 2
"""

# Each gives the same game.
SAVES = {
    "crlf": GAME.replace("\n", "\r\n"),
    "cr": GAME.replace("\n", "\r"),
    "mixed ends": GAME.replace(":\n", ":\r\n"),
    "mark": "\ufeff" + GAME.replace("\n", "\r\n"),
    "tabs": GAME.replace("    ", "\t"),
    "three spaces": GAME.replace("    ", "   "),
    "trailing spaces": GAME.replace("\n", " \t\n"),
    "no final newline": GAME.rstrip(),
    "accents apart": normalize("NFD", GAME),
    "some accents apart": normalize("NFD", GAME[: GAME.index("wave")]) + GAME[GAME.index("wave") :],
    "other accents apart": GAME[: GAME.index("wave")] + normalize("NFD", GAME[GAME.index("wave") :]),
}

# Each gets one message: its code, and words that name the cause.
MISSAVES = {
    "curly quotes": (GAME.replace('"grr, ถอยไป"', "“grr”"), "bad-character", "curly quotes"),
    "one curly quote": (GAME.replace('ถอยไป"', "”"), "bad-character", "curly quotes"),
    "no-break space": (GAME.replace("health =", "health\u00a0="), "bad-character", "no-break space"),
    "no-break indent": (GAME.replace("    health", "\u00a0   health"), "bad-character", "no-break space"),
    "zero-width space": (GAME.replace("health =", "health\u200b ="), "bad-character", "zero width space"),
    "mixed indent": (GAME.replace("    signal", "\tsignal"), "mixed-indent", "a tab"),
}
