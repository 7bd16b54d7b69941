"""Which function, step and branch of the new program each of the old one has become."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import pairwise
from typing import Any

from ...dsl import plan as tree
from ..entry import entry_function
from ..lowering import Program
from ..lowering.sites import FunctionInfo, Site, Strand
from .alignment import align
from .renames import Likeness, renames


class Matching:
    """Steps are matched one function at a time, when first asked for."""

    def __init__(self, old: Program, new: Program, entry: str | None) -> None:
        self.old, self.new = old, new
        self._functions: dict[FunctionInfo, FunctionInfo | None] = {}
        self._forward: dict[Site, Site] = {}
        self._backward: dict[Site, Site] = {}
        self._compared: set[FunctionInfo] = set()
        self._likeness = Likeness()
        self.renamed: dict[Hashable, Hashable] = {}
        self._match_renames()
        self._match_entry(entry)
        self._match_handlers()

    def function(self, old: FunctionInfo) -> FunctionInfo | None:
        if old not in self._functions:
            self._functions[old] = self._find_function(old)
        return self._functions[old]

    def site(self, old: Site) -> Site | None:
        function = old.strand.function
        if function not in self._compared:
            self._compared.add(function)
            counterpart = self.function(function)
            if counterpart and function.node and function.node == counterpart.node:
                for before, after in zip(function.outline.walk(), counterpart.outline.walk(), strict=True):
                    self._forward[before], self._backward[after] = after, before
            elif counterpart:
                self._match_sites(function.outline.sites, counterpart.outline.sites)
        return self._forward.get(old)

    def source(self, new: Site) -> Site | None:
        """The reverse of `site`, in a function that `site` has been asked about."""
        return self._backward.get(new)

    def strand(self, old: Strand) -> Strand | None:
        if old.owner is None:
            function = self.function(old.function)
            return function.outline if function else None
        owner = self.site(old.owner)
        if owner is None:
            return None
        if old.name:
            return next((strand for strand in owner.strands if strand.name == old.name), None)
        # The branches of `together` and `race` have no names: each follows its first step that survives.
        taken: list[Strand | None] = []
        for branch in old.owner.strands[: old.owner.strands.index(old) + 1]:
            homes = (
                home for site in branch.walk() if (new := self.site(site)) for home in new.strand.branches()
            )
            taken.append(next((home for home in homes if home.owner is owner and home not in taken), None))
        return taken[-1]

    def _find_function(self, old: FunctionInfo) -> FunctionInfo | None:
        if old.name is not None:
            number = self.new.named.get(self.renamed.get(old.name, old.name))
            found = self.new.functions[number] if number else None
            # An action is no routine, and neither is a status.
            is_entry = ("main",) in (old.name, found and found.name)
            return found if found and (is_entry or type(found.node) is type(old.node)) else None
        if old.parent is None:
            return None
        site = self.site(old.parent)
        if old is not old.parent.detached:
            return self._find_dice(old, old.parent, site) if site else None
        if site and (site.node == old.node or not isinstance(old.node, tree.Spawn)):
            return site.detached
        # A `spawn` line that was moved, even to another routine, keeps the actors that it has made.
        stays = {
            each.node for each in self.old.functions if each is not old and isinstance(each.node, tree.Spawn)
        }
        chains = (each for each in self.new.functions if each.parent and each is each.parent.detached)
        moved = (
            each
            for each in chains
            if isinstance(each.node, tree.Spawn) and each.node == old.node and each.node not in stays
        )
        return next(moved, site.detached if site else None)

    def _find_dice(self, old: FunctionInfo, before: Site, after: Site) -> FunctionInfo | None:
        names = {name for (name, _), number in before.dice.items() if number == old.number}
        found = (self.new.functions[number] for (name, _), number in after.dice.items() if name in names)
        return next((each for each in found if each.parameters == old.parameters), None)

    def _match_renames(self) -> None:
        old, new = self.old, self.new
        found = renames(old.plan, new.plan, lambda each: isinstance(each, tree.Routine | tree.Action))
        self.renamed.update(found.items())
        for number in old.kind_info.keys() & new.kind_info.keys():
            before, after = old.symbols.kinds.name(number), new.symbols.kinds.name(number)
            if before != after:
                self.renamed[before], self.renamed["does", before] = after, ("does", after)

    def _match_entry(self, entry: str | None) -> None:
        """Top-level statements that move into a stage, or the reverse, go on where they were."""
        before, after = entry_function(self.old, entry), entry_function(self.new, entry)
        if before and after and before.name != after.name:
            is_gone = before.name not in self.new.named or before.number == self.old.main
            is_new = after.name not in self.old.named or after.number == self.new.main
            if is_gone and is_new:
                self.renamed[before.name] = after.name

    def _match_handlers(self) -> None:
        """Those of one trigger have only their order for a name."""

        def handlers(program: Program) -> defaultdict[Any, list[FunctionInfo]]:
            groups = defaultdict(list)
            for name, number in program.named.items():
                if isinstance(name, tuple) and name[0] == "on":
                    groups[name[1:-1]].append(program.functions[number])
            return groups

        after = handlers(self.new)
        for group, olds in handlers(self.old).items():
            new_group = (self.renamed.get(group[0], group[0]), *group[1:])
            news = after[new_group]
            if len(olds) == len(news) == 1 and new_group == group:
                continue
            pairs = dict(
                align(olds, news, lambda each: each.node, lambda a, b: 1 + 2 * self._likeness(a.node, b.node))
            )
            for place in range(len(olds)):
                for form in ("on", "watch"):
                    self.renamed[form, *group, place] = (form, *new_group, pairs.get(place))

    def _routines_in(self, step: tree.Step, program: Program) -> set[Hashable]:
        keys = (node.key for node in tree.walk(step) if isinstance(node, tree.Global))
        keys = [key for key in keys if isinstance(program.plan.declarations[key], tree.Routine)]
        return {self.renamed.get(key, key) if program is self.old else key for key in keys}

    def _could_be(self, old: tree.Step, new: tree.Step) -> bool:
        """Whether one step could be the other, edited."""
        match old, new:
            case tree.Command("run"), tree.Command("run"):
                before, after = self._routines_in(old, self.old), self._routines_in(new, self.new)
                return not before or not after or bool(before & after)
            case (tree.Command(first), tree.Command(second)) | (tree.Spawn(first), tree.Spawn(second)):
                return first == second or {first, second} == {"spawn", "fire"}
            case tree.ActionCall(first), tree.ActionCall(second):
                return self.renamed.get(first, first) == second
            case tree.Let(first), tree.Let(second):
                return first == second
            case _:
                return type(old) is type(new)

    def _score(self, old: Site, new: Site) -> float:
        if old.node == new.node:
            return 4.0
        return 1 + 2 * self._likeness(old.node, new.node) if self._could_be(old.node, new.node) else 0.0

    def _align(self, olds: Sequence[Site], news: Sequence[Site]) -> list[tuple[int, int]]:
        return align(olds, news, lambda site: site.node, self._score)

    def _pair(self, old: Site, new: Site) -> None:
        if old in self._forward or new in self._backward:
            return
        self._forward[old], self._backward[new] = new, old
        for name in dict.fromkeys(strand.name for strand in old.strands):
            self._match_sites(
                *(
                    [s for strand in each.strands if strand.name == name for s in strand.sites]
                    for each in (old, new)
                )
            )

    def _pair_equals(self, olds: Sequence[Site], news: Sequence[Site]) -> None:
        unpaired: defaultdict[tree.Step, list[Site]] = defaultdict(list)
        for site in self._unpaired(news):
            unpaired[site.node].append(site)
        for site in self._unpaired(olds):
            if unpaired.get(site.node):
                self._pair(site, unpaired[site.node].pop(0))

    def _match_sites(self, olds: Sequence[Site], news: Sequence[Site]) -> None:
        """Steps side by side, then steps that changed places, then steps that changed depth."""
        if olds and olds[0].strand.owner and isinstance(olds[0].strand.owner.node, tree.Parallel):
            self._pair_equals(olds, news)  # the order of branches means nothing
            olds, news = self._unpaired(olds), self._unpaired(news)
        # Retuned numbers are not a move, even if one step now reads as another did.
        if len(olds) == len(news) and all(
            self._could_be(a.node, b.node) for a, b in zip(olds, news, strict=True)
        ):
            for old, new in zip(olds, news, strict=True):
                self._pair(old, new)
            return
        pairs = self._align(olds, news)
        edited = [(i, j) for i, j in pairs if olds[i].node != news[j].node]
        for i, j in pairs:
            if (i, j) not in edited:
                self._pair(olds[i], news[j])
        for i, j in edited:
            # `wait 1s` may be nearer to a copy of itself inside a new loop than to a new neighbour.
            inside = (site for each in self._unpaired(news) for site in each.walk() if site is not each)
            if olds[i].strands or not any(
                site.node == olds[i].node and site.strand.owner not in [news[k] for _, k in edited]
                for site in inside
            ):
                self._pair(olds[i], news[j])
        self._pair_equals(olds, news)

        anchors = [
            (-1, -1),
            *((i, j) for i, j in pairs if self._forward.get(olds[i]) is news[j]),
            (len(olds), len(news)),
        ]
        for (i, j), (next_i, next_j) in pairwise(anchors):
            gone = [site for each in self._unpaired(olds[i + 1 : next_i]) for site in each.walk()]
            added = [site for each in self._unpaired(news[j + 1 : next_j]) for site in each.walk()]
            for k, m in self._align(gone, added):
                if self._score(gone[k], added[m]) > 1:  # more in common than the verb
                    self._pair(gone[k], added[m])

    def _unpaired(self, sites: Iterable[Site]) -> list[Site]:
        return [site for site in sites if site not in self._forward and site not in self._backward]
