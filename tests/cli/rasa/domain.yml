version: "3.1"

intents:
  - greet
  - goodbye
  - thank
  - affirm
  - deny
  - inform
  - faq
  - out_of_scope
  - rent_bike
  - plan_transfer
  - report_puncture
  - introduce
  - track_repair:
      use_entities: [ticket]

entities:
  - bike
  - number
  - person
  - ticket
  - town:
      roles: [from, to]

slots:
  bike:
    type: categorical
    values: [road, mountain, electric]
    mappings:
      - { type: from_entity, entity: bike }
  days:
    type: float
    mappings:
      - { type: from_entity, entity: number }
  helmet:
    type: bool
    mappings:
      - { type: from_intent, intent: affirm, value: true }
      - { type: from_intent, intent: deny, value: false }
  email:
    type: text
    mappings: &typed
      - type: from_text
  mood:
    type: any
    mappings: *typed
  origin:
    type: text
    mappings:
      - { type: from_entity, entity: town, role: from }
  destination:
    type: text
    mappings:
      - { type: from_entity, entity: town, role: to }
  person:
    type: text
    mappings:
      - { type: from_entity, entity: person }

forms:
  rental_form:
    required_slots: [bike, days, helmet, email]
  transfer_form:
    required_slots: [origin, destination]

actions:
  - action_track_repair
  - validate_rental_form

responses:
  utter_greet:
    - text: Hello from Slack!
      channel: slack
    - text: "Welcome to Spoke & Chain \uD83D\uDEB2"
      buttons:
        - title: An e-bike, please
          payload: '/rent_bike{{"bike": "electric"}}'
        - title: Opening hours
          payload: /faq/hours
  utter_goodbye:
    - text: Ride safely!
    - text: See you on the road!
  utter_introduce:
    - text: Nice to meet you, {person}.
  utter_patch_advice:
    - text: Patch the tube, then pump it up.
      image: https://example.com/patch.png
  utter_did_that_help:
    - text: Did that help?
  utter_glad:
    - text: Glad to hear it.
  utter_bring_it_in:
    - text: Bring it in, and we will mend it.
  utter_out_of_scope:
    - text: I only know about bicycles.
  utter_ask_bike:
    - text: Which kind of bike would you like?
  utter_ask_days:
    - text: How long?
  utter_ask_rental_form_days:
    - text: For how many days?
  utter_ask_helmet:
    - text: Do you need a helmet?
  utter_ask_email:
    - text: Where can we write to you?
  utter_rented:
    - text: Your {bike} bike is ready for {days} days.
  utter_ask_origin:
    - text: Where is the bike now?
  utter_ask_destination:
    - text: Where should it go?
  utter_transfer_planned:
    - text: We will take it from {origin} to {destination}.
