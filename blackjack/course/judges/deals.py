from blackjack.blackjack_course.judges.deals import deals

__all__ = ["deals"]
