from gridcade._core.rng import Rng


def test_it_is_splitmix64():
    rng = Rng(0)
    assert [rng.bits() for _ in range(3)] == [
        0xE220A8397B1DCDAF,
        0x6E789E6AA1B965F4,
        0x06C45D188009454F,
    ]


def test_below_covers_its_range_and_no_more():
    rng = Rng(1)
    assert {rng.below(7) for _ in range(200)} == set(range(7))
