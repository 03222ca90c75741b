version: "3.1"

stories:
  - story: A transfer
    steps:
      - intent: plan_transfer
      - action: transfer_form
      - active_loop: transfer_form
      - intent: inform
      - action: transfer_form
      - active_loop: null
      - action: utter_transfer_planned
      - intent: goodbye
      - action: utter_goodbye
  - story: A puncture
    steps:
      - intent: report_puncture
      - action: utter_patch_advice
      - action: utter_did_that_help
      - checkpoint: advised
  - story: The advice helped
    steps:
      - checkpoint: advised
      - intent: affirm
      - action: utter_glad
  - story: It did not
    steps:
      - checkpoint: advised
      - intent: deny
      - action: utter_bring_it_in
