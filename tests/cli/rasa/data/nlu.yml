version: "3.1"

nlu:
  - intent: greet
    examples: |
      - hello
      - hi
      - good morning
  - intent: goodbye
    examples: |
      - bye
      - see you later
  - intent: thank
    examples: |
      - thanks
      - thank you
  - intent: affirm
    examples: |
      - yes
      - of course
  - intent: deny
    examples: |
      - no
      - not really
  - intent: inform
    examples: |
      - [road](bike)
      - [3](number) days
      - [Málaga](town)
  - intent: out_of_scope
    examples: |
      - order me a pizza
      - who won the election
      - write me a poem
  - intent: introduce
    examples: |
      - my name is [Ann](person)
      - I am called [Ravi](person)
      - call me [Tom](person)
      - the name is [Mei](person)
  - intent: rent_bike
    examples: |
      - I want to rent a bike
      - can I hire a [road](bike) bike
      - rent an [e-bike](bike:electric) for [two]{"entity": "number", "value": 2} days
      - I need a [mountain]{"entity": "bike"} bike for [5](number) days
      - bicycle hire please
  - intent: plan_transfer
    examples: |
      - move my bike from [York]{"entity": "town", "role": "from"} to [Leeds]{"entity": "town", "role": "to"}
      - ship my bicycle to [Newcastle]{"entity": "town", "role": "to"}
      - transfer a bike from [Hull]{"entity": "town", "role": "from"} to [Bath]{"entity": "town", "role": "to"}
      - can you transport my bike
  - intent: report_puncture
    examples: |
      - I have a flat tyre
      - my wheel has a puncture
      - the tyre keeps losing air
  - intent: track_repair
    examples: |
      - is repair [R1042](ticket) finished
      - status of my repair
      - how is job [R2210](ticket) going
  - synonym: mountain
    examples: |
      - MTB
      - off-road
  - synonym: Newcastle
    examples: |
      - the Toon
  - regex: ticket
    examples: |
      - R\d{4}
  - lookup: brand
    examples: |
      - Brompton
      - Raleigh
