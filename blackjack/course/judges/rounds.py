from blackjack.blackjack_course.judges.rounds import judge_rounds

__all__ = ["judge_rounds"]
