version: "3.1"

nlu:
  - intent: faq/hours
    examples: |
      - when are you open
      - what time do you close
      - opening hours
      - are you open on Sundays
  - intent: faq/deposit
    examples:
      - text: |
          do I have to leave a deposit
        metadata:
          sentiment: neutral
      - text: how much is the deposit
      - text: is there a security payment

responses:
  utter_faq/hours:
    - text: Every day, from eight to six.
  utter_faq/deposit:
    - text: The deposit is $50.
