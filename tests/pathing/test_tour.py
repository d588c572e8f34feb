from itertools import combinations, pairwise

from hypothesis import given
from hypothesis import strategies as st

from pathing import Tour

cells = st.tuples(st.integers(0, 9), st.integers(0, 9))
HERE, END = (3, 3), (0, 0)


def length(stops):
    return sum(abs(a[0] - b[0]) + abs(a[1] - b[1]) for a, b in pairwise([HERE, *stops, END]))


def tour_of(stops):
    tour = Tour(END)
    for stop in stops:
        tour.add(stop, HERE)
    return tour


@given(st.lists(cells, min_size=1, max_size=10, unique=True))
def test_a_stop_goes_where_it_adds_least(stops):
    before, new = tour_of(stops[:-1]).stops, stops[-1]
    shortest = min(length([*before[:i], new, *before[i:]]) for i in range(len(stops)))
    assert length(tour_of(stops).stops) == shortest


@given(st.lists(cells, min_size=1, max_size=30, unique=True))
def test_choosing_the_next_stop_loses_none_and_never_lengthens_an_indifferent_tour(stops):
    tour = tour_of(stops)
    before = length(tour.stops)
    assert tour.next_stop(HERE, lambda stop: 0) == tour.stops[0]
    assert sorted(tour.stops) == sorted(stops)
    assert length(tour.stops) <= before


@given(st.dictionaries(cells, st.integers(0, 12), max_size=7))
def test_the_stops_worth_visiting_are_the_most_profitable_choice(prizes):
    def profit(stops):
        return sum(prizes[stop] for stop in stops) - length(stops)

    tour = tour_of(prizes)
    best = max(profit(chosen) for size in range(len(prizes) + 1) for chosen in combinations(tour.stops, size))
    assert profit(tour.worth_visiting(HERE, lambda stop: prizes.get(stop, 0), 1)) == best
