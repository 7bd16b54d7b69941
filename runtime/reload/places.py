"""Where in the new program a coroutine goes, for each place that it can rest at in the old."""

from typing import NamedTuple

from ..lowering.sites import Linger, Site, Strand
from ..machine.opcodes import Fork
from .matching import Matching


class Place(NamedTuple):
    """Just before a strand's step at this position, or at its end."""

    strand: Strand
    position: int

    @property
    def pc(self) -> int:
        return self.strand.sites[self.position - 1].end if self.position else self.strand.entry.pc

    def regions(self) -> list[list[Site]]:
        """The steps before it and round it, in order: one list for each coroutine down to its own."""
        owner = self.strand.owner
        regions = Place(owner.strand, owner.position).regions() if owner else [[]]
        if owner:
            regions[-1].append(owner)
        if self.strand.fork is not None:
            regions.append([])
        regions[-1] += [site for site in self.strand.sites[: self.position] if not site.strands]
        return regions


class Route(NamedTuple):
    place: Place
    step: Site | None  # what its step has become; with none, it goes on from `place`
    climbs: int  # how many of the compound steps round it are gone
    wraps: list[Strand]  # the branches of the new ones, outermost first


def route_from(matching: Matching, old: Site) -> Route | None:
    """None if its branch or its whole function is gone."""
    branches = old.strand.branches()
    kept = len(branches)
    while kept and not matching.site(_owner(branches[kept - 1])):
        kept -= 1
    home = branches[kept - 1] if kept else old.strand.function.outline
    new_home = matching.strand(home)
    if new_home is None:
        return None

    def wraps_of(strand: Strand) -> list[Strand] | None:
        """None unless the same coroutine can get there, with only new compound steps between."""
        inside = strand.branches()
        if kept and new_home not in inside:
            return None
        wraps = inside[inside.index(new_home) + 1 :] if kept else inside
        fits = all(
            not matching.source(_owner(each)) and each.fork != Fork.CLEANUP and each.name != "until"
            for each in wraps
        )
        return wraps if fits else None

    climbs, step = len(branches) - kept, matching.site(old)
    if isinstance(old.node, Linger):
        return _after_the_end(matching, old, step, new_home)
    if step and (wraps := wraps_of(step.strand)) is not None:
        return Route(Place(step.strand, step.position), step, climbs, wraps)
    if any(branch.name == "until" for branch in branches[kept:]):
        return None

    # It goes on after the nearest earlier step that survives, so that what took its step's place is run.
    site, passed = old, [each for each in old.walk() if each is not old]
    while True:
        passed = [
            each for earlier in site.strand.sites[: site.position] for each in _leaves(matching, earlier)
        ] + passed
        for each in reversed(passed):
            if (new := matching.site(each)) and (wraps := wraps_of(new.strand)) is not None:
                return Route(Place(new.strand, new.position + 1), None, climbs, wraps)
        strand = matching.strand(site.strand)
        if strand and (wraps := wraps_of(strand)) is not None:
            return Route(Place(strand, 0), None, climbs, wraps)
        site, passed = _owner(site.strand), []


def _owner(strand: Strand) -> Site:
    assert strand.owner is not None
    return strand.owner


def _leaves(matching: Matching, site: Site) -> list[Site]:
    """The step if it survives, or else the steps in it that do."""
    if matching.site(site):
        return [site]
    return [each for strand in site.strands for inner in strand.sites for each in _leaves(matching, inner)]


def _after_the_end(matching: Matching, old: Site, step: Site | None, home: Strand) -> Route | None:
    """Code that had run to its end goes on with the steps that now follow all its old ones."""
    # The top level's steps are in a branch, which has to be opened again.
    wraps = [home.sites[0].strands[0]] if old.strand.function.name == ("main",) else []
    strand = wraps[0] if wraps else home
    steps = [site for site in strand.sites if not isinstance(site.node, Linger)]
    index = len(steps)
    while index and not any(matching.source(site) for site in steps[index - 1].walk()):
        index -= 1
    if index < len(steps):
        return Route(Place(strand, index), None, 0, wraps)
    return Route(Place(step.strand, step.position), step, 0, []) if step else None
