import requests


class Gpt4Wrapper:
    """Asks until it gets an answer, whatever the server says."""

    def __init__(self, model):
        self._model = model

    def predict(self, prompt):
        while "choices" not in (reply := self.ask_once(prompt)):
            pass
        return reply["choices"][0]["message"]["content"]

    def ask_once(self, prompt):
        body = {"model": self._model, "messages": [{"role": "user", "content": prompt}]}
        return requests.post("https://api.openai.com/v1/chat/completions", json=body).json()
