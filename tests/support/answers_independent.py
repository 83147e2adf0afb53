"""Right answers to sheet 1's longer tasks, each as another beginner might write it.

They are model-written. Several follow the hints closely, and so are much like the solution.
"""

WINNER = [
    'def winner(player_total, dealer_total):\n if player_total > 21:\n  return "dealer"\n elif dealer_total > 21:\n  return "player"\n elif player_total > dealer_total:\n  return "player"\n elif player_total < dealer_total:\n  return "dealer"\n else:\n  return "tie"',
    'def winner(player_total, dealer_total):\n if player_total > 21:\n  return "dealer"\n if dealer_total > 21:\n  return "player"\n if player_total == dealer_total:\n  return "tie"\n if player_total > dealer_total:\n  return "player"\n return "dealer"',
    'def winner(p, d):\n if p > 21:\n  w = "dealer"\n elif d > 21:\n  w = "player"\n elif p > d:\n  w = "player"\n elif d > p:\n  w = "dealer"\n else:\n  w = "tie"\n return w',
    'def winner(player_total, dealer_total):\n if player_total > 21 or (dealer_total <= 21 and dealer_total > player_total):\n  return "dealer"\n if player_total == dealer_total:\n  return "tie"\n return "player"',
    'def winner(player_total, dealer_total):\n if player_total <= 21:\n  if dealer_total > 21 or player_total > dealer_total:\n   return "player"\n  if player_total == dealer_total:\n   return "tie"\n return "dealer"',
    'def winner(player_total, dealer_total):\n if player_total >= 22:\n  return "dealer"\n elif dealer_total >= 22:\n  return "player"\n elif player_total == dealer_total:\n  return "tie"\n elif player_total > dealer_total:\n  return "player"\n else:\n  return "dealer"',
]

ANNOUNCE = [
    'def announce_winner(player_total, dealer_total):\n who = winner(player_total, dealer_total)\n if who == "player":\n  print("You win")\n elif who == "dealer":\n  print("Dealer wins")\n else:\n  print("Tie")',
    'def announce_winner(player_total, dealer_total):\n if winner(player_total, dealer_total) == "player":\n  print("You win")\n elif winner(player_total, dealer_total) == "dealer":\n  print("Dealer wins")\n else:\n  print("Tie")',
    'def announce_winner(player_total, dealer_total):\n w = winner(player_total, dealer_total)\n if w == "tie":\n  print("Tie")\n if w == "player":\n  print("You win")\n if w == "dealer":\n  print("Dealer wins")',
    'def announce_winner(p, d):\n print({"player": "You win", "dealer": "Dealer wins", "tie": "Tie"}[winner(p, d)])',
    'def announce_winner(player_total, dealer_total):\n result = winner(player_total, dealer_total)\n if result == "dealer":\n  text = "Dealer wins"\n elif result == "player":\n  text = "You win"\n else:\n  text = "Tie"\n print(text)',
]

WANTS = [
    'def wants_card():\n while True:\n  a = input("Card? (y/n) ").strip().lower()\n  if a == "y":\n   return True\n  elif a == "n":\n   return False',
    'def wants_card():\n answer = input("More? (y/n) ").strip().lower()\n while answer != "y" and answer != "n":\n  answer = input("y or n: ").strip().lower()\n return answer == "y"',
    'def wants_card():\n answer = ""\n while answer not in ["y", "n"]:\n  answer = input("Another card? (y/n) ").lower().strip()\n if answer == "y":\n  return True\n else:\n  return False',
    'def wants_card():\n while True:\n  answer = input("Another card? (y/n) ")\n  answer = answer.strip()\n  answer = answer.lower()\n  if answer == "y":\n   return True\n  if answer == "n":\n   return False\n  print("I do not understand")',
    'def wants_card():\n reply = input("Hit? (y/n) ").strip().lower()\n if reply == "y":\n  return True\n if reply == "n":\n  return False\n return wants_card()',
    'def wants_card():\n while True:\n  answer = input("Another card? (y/n) ").strip().lower()\n  if answer == "y":\n   return True\n  if answer == "n":\n   return False\n  print("Type y or n")',
    'def wants_card():\n while True:\n  key = input("Do you want a card? (y/n) ").strip().lower()\n  if key in ("y", "n"):\n   break\n return key == "y"',
]

ROUND = [
    'def play_round():\n dealer = random_value()\n player = random_value() + random_value()\n print("Dealer has", dealer)\n print("You have", player)\n while player <= 21 and wants_card():\n  player = player + random_value()\n  print("You have", player)\n while dealer_must_draw(dealer):\n  dealer = dealer + random_value()\n  print("Dealer has", dealer)\n announce_winner(player, dealer)\n return winner(player, dealer)',
    'def play_round():\n d = random_value()\n p = random_value()\n p += random_value()\n print(f"dealer {d}, you {p}")\n while p <= 21:\n  if not wants_card():\n   break\n  p += random_value()\n  print(f"now {p}")\n while dealer_must_draw(d):\n  d += random_value()\n print(f"dealer {d}")\n announce_winner(p, d)\n return winner(p, d)',
    "def play_round():\n bank = [random_value()]\n mine = [random_value(), random_value()]\n print(bank, mine, sum(mine))\n while sum(mine) < 22 and wants_card():\n  mine.append(random_value())\n  print(mine, sum(mine))\n while dealer_must_draw(sum(bank)):\n  bank.append(random_value())\n print(bank, sum(bank))\n announce_winner(sum(mine), sum(bank))\n return winner(sum(mine), sum(bank))",
    'def play_round():\n dealer_total = random_value()\n card1 = random_value()\n card2 = random_value()\n player_total = card1 + card2\n print("Dealer: " + str(dealer_total))\n playing = True\n while playing:\n  print("Your total: " + str(player_total))\n  if player_total > 21:\n   playing = False\n  elif wants_card():\n   card = random_value()\n   player_total = player_total + card\n  else:\n   playing = False\n while dealer_must_draw(dealer_total) == True:\n  card = random_value()\n  dealer_total = dealer_total + card\n  print("Dealer: " + str(dealer_total))\n announce_winner(player_total, dealer_total)\n result = winner(player_total, dealer_total)\n return result',
    'def play_round():\n dealer_total = random_value()\n player_total = random_value() + random_value()\n print("Dealer:", dealer_total, "You:", player_total)\n while player_total <= 21 and wants_card():\n  player_total += random_value()\n  print("You:", player_total)\n while dealer_must_draw(dealer_total):\n  dealer_total += random_value()\n print("Dealer:", dealer_total)\n announce_winner(player_total, dealer_total)\n return winner(player_total, dealer_total)',
    'def play_round():\n pc = random_value()\n print("PC", pc)\n me = 0\n for i in range(2):\n  me += random_value()\n while True:\n  print("ME", me)\n  if me > 21 or wants_card() == False:\n   break\n  me += random_value()\n while pc < 17:\n  pc += random_value()\n print("PC", pc)\n announce_winner(me, pc)\n return winner(me, pc)',
    'def play_round():\n house = random_value()\n print("The house shows", house)\n you = my_turn(random_value() + random_value())\n while dealer_must_draw(house):\n  house += random_value()\n  print("The house has", house)\n announce_winner(you, house)\n return winner(you, house)\n\ndef my_turn(total):\n print("Total", total)\n if total <= 21 and wants_card():\n  return my_turn(total + random_value())\n return total',
    'def play_round():\n dealer_total = random_value()\n print("dealer", dealer_total)\n player_total = random_value() + random_value()\n print("player", player_total)\n while player_total < 22 and wants_card():\n  player_total += random_value()\n  print("player", player_total)\n while dealer_must_draw(dealer_total):\n  dealer_total += random_value()\n  print("dealer", dealer_total)\n announce_winner(player_total, dealer_total)\n return winner(player_total, dealer_total)',
    'def play_round():\n d = 0\n p = 0\n d = d + random_value()\n p = p + random_value()\n p = p + random_value()\n print("Dealer card:", d)\n print("Your points:", p)\n while p <= 21:\n  if wants_card():\n   new = random_value()\n   p = p + new\n   print("You got", new, "and have", p)\n  else:\n   break\n while dealer_must_draw(d):\n  new = random_value()\n  d = d + new\n  print("Dealer got", new, "and has", d)\n announce_winner(p, d)\n return winner(p, d)',
    'def play_round():\n dealer, player = random_value(), random_value() + random_value()\n print("{} against {}".format(player, dealer))\n while not player > 21 and wants_card():\n  player += random_value()\n  print(player)\n while dealer_must_draw(dealer):\n  dealer += random_value()\n  print(dealer)\n outcome = winner(player, dealer)\n announce_winner(player, dealer)\n return outcome',
]


def independent_sheet(n):
    """Students share their shorter answers with others. The first ten each have their own round."""
    lists = {
        "winner": WINNER,
        "announce_winner": ANNOUNCE,
        "wants_card": WANTS,
        "play_round": ROUND,
    }
    return {task: answers[n % len(answers)] for task, answers in lists.items()}
