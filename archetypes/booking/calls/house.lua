-- The rules of the house. The pages in pages/house repeat them in words: change both together.
return {
  LONGEST_STAY = 28,
  DAYS_AHEAD = 730,
  HOLD_MINUTES = 30,
  DEPOSIT = 0.3,
  FREE_CANCELLATION_DAYS = 7,
}
