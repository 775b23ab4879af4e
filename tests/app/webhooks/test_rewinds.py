from tests.support.battle_api import END_TURN, play
from tests.support.chat import settled
from tests.support.rewinds import resume, rewind


def test_a_rewind_is_told_and_nobody_is_called_until_play_goes_on(chat, game):
    play(game.gm, END_TURN)
    channel = chat.hook(game, "public")
    rewind(game, 1)
    settled(game)
    [notice] = channel.so_far()
    assert "The GM rewound the game" in notice.text
    resume(game)
    assert "Your turn, Ada" in channel.next().text
