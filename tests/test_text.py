from aggviz.text import percent_text


def test_a_rare_fault_is_not_rounded_to_none():
    shares = [0, 1e-12, 2e-6, 0.0004, 0.087, 0.43, 0.997, 0.99998, 1 - 1e-12]
    expected = ["0%", "0%", "0.0002%", "0.04%", "8.7%", "43%", "99.7%", "99.998%", "100%"]
    assert list(map(percent_text, shares)) == expected
