"""What a player can ask for in Coins."""

from gridcade._ui.actions import EVERYWHERE, Bindable, DefaultKeys


class CoinAction(Bindable):
    LEAP = DefaultKeys("b", give_way=True)


IN_COINS = (*EVERYWHERE, CoinAction.LEAP)
