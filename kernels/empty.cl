// Does nothing, so its time is that of a launch.
kernel void empty(void) {
}
