// Rust's standard library takes its random numbers from this DLL, which Wine 8 lacks. Without it
// the game exits silently with status 53.
unsigned char SystemFunction036(void *bytes, unsigned long count);

__declspec(dllexport) int ProcessPrng(void *bytes, unsigned long long count) {
    return SystemFunction036(bytes, count);
}
