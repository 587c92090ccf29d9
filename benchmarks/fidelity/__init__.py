"""How closely the simulated phone matches screens recorded on a real emulator."""
