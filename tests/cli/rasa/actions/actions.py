from rasa_sdk import Action


class TrackRepair(Action):
    def name(self):
        return "action_track_repair"

    def run(self, dispatcher, tracker, domain):
        dispatcher.utter_message(text=f"{tracker.get_slot('ticket')} is on the stand.")
        return []
