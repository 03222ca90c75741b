version: "3.1"

rules:
  - rule: Greet
    steps:
      - intent: greet
      - action: utter_greet
  - rule: Questions
    steps:
      - intent: faq
      - action: utter_faq
  - rule: Refuse
    steps:
      - intent: out_of_scope
      - action: utter_out_of_scope
  - rule: Track
    steps:
      - intent: track_repair
      - action: action_track_repair
  - rule: Start a rental
    steps:
      - intent: rent_bike
      - action: rental_form
      - active_loop: rental_form
  - rule: Finish a rental
    condition:
      - active_loop: rental_form
    steps:
      - action: rental_form
      - active_loop: null
      - slot_was_set:
          - requested_slot: null
      - action: utter_rented
