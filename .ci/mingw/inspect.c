// For tests/window/wine.rs. Prints the left, top, right and bottom of the game's window, and 1 if
// Explorer would let files be dropped on it.
#include <stdio.h>
#include <windows.h>

int main(void) {
    HWND window = FindWindowA(NULL, "Surefoot");
    RECT frame;
    if (!window || !GetWindowRect(window, &frame)) {
        return 1;
    }
    int accepts_files = (GetWindowLongA(window, GWL_EXSTYLE) & WS_EX_ACCEPTFILES) != 0;
    printf("%ld %ld %ld %ld %d\n", frame.left, frame.top, frame.right, frame.bottom, accepts_files);
    return 0;
}
