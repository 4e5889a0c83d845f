from benchmarks.calibration import calibration_rows, pooled_tenths


def games(count, chance, share_won):
    return [([chance], number < count * share_won) for number in range(count)]


def test_rare_tenths_are_pooled_until_each_pool_has_enough_games():
    played = games(500, 0.05, 0) + games(300, 0.15, 0) + games(300, 0.35, 0)
    played += games(500, 0.65, 0) + games(499, 0.95, 0)
    assert pooled_tenths(played) == [range(1), range(1, 4), range(4, 10)]


def test_a_tenth_misses_if_it_is_won_more_than_four_points_from_what_was_said():
    played = games(1000, 0.25, 0.28) + games(1000, 0.55, 0.6) + games(1000, 0.75, 0.7)
    assert [row.met for row in calibration_rows(played)] == [True, False, False]
