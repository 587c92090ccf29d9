_PACKAGES = {"clock": "com.google.android.deskclock"}


def execute_adb_action(action, screen_elements, screen_size, env):
    match action.as_dict():
        case {"action_type": "open_app", "app_name": name}:
            env.shell(f"monkey -p {_PACKAGES.get(name, name)} 1")
        case {"action_type": "click", "index": index}:
            box = (screen_elements or env._elements())[index].bbox_pixels
            env.shell(f"input tap {box['x_min'] + 1} {box['y_min'] + 1}")
        case {"action_type": "click", "x": x, "y": y}:
            env.shell(f"input tap {x} {y}")
        case {"action_type": "keyboard_enter"}:
            env.shell("input keyevent KEYCODE_ENTER")
