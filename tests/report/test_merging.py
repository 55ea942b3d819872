from AgentReact.report.merging.words import word_changes


def test_a_removed_sentence_is_one_change_though_it_shares_small_words():
    old = "Les yaourts datent de 1982 et la cuve de 2003. Elle collecte des litres de lait.".replace(" ", "| |").split(
        "|"
    )
    new = old[old.index("Elle") :]
    assert [change[0] for change in word_changes(old, new)] == ["delete", "equal"]
