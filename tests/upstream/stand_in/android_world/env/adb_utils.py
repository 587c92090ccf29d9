import shlex


def issue_generic_request(args, env):
    env.shell(args.removeprefix("shell "))


def type_text(text, env):
    if text:
        env.shell(f"input text {shlex.quote(text.replace(' ', '%s'))}")
