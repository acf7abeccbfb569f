/* Which x86 vector instructions both the CPU and the operating system support. */
#ifndef SLIDE2048_CPU_H
#define SLIDE2048_CPU_H

enum { LEVEL_BASELINE, LEVEL_AVX2, LEVEL_AVX512 };

#if defined(__x86_64__) || defined(_M_X64)

#if defined(_MSC_VER)
#include <intrin.h>
static void ask_cpu(int leaf, unsigned *r) { __cpuidex((int *)r, leaf, 0); }
static unsigned saved_registers(void) { return (unsigned)_xgetbv(0); }
#else
#include <cpuid.h>
static void ask_cpu(int leaf, unsigned *r) { __cpuid_count(leaf, 0, r[0], r[1], r[2], r[3]); }
static unsigned saved_registers(void) {
    unsigned low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#endif

static int has(unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; }

#if defined(__APPLE__)
#include <stdlib.h>
#include <sys/sysctl.h>
/* macOS saves a thread's AVX-512 registers only once it has used them, so ask the system. Before
   Darwin 21.3 (macOS 12.2), a signal could spoil the mask registers. */
static int saves_avx512(void) {
    char release[64], *rest;
    int enabled = 0;
    size_t release_size = sizeof release, enabled_size = sizeof enabled;
    if (sysctlbyname("kern.osrelease", release, &release_size, NULL, 0)) return 0;
    if (sysctlbyname("hw.optional.avx512f", &enabled, &enabled_size, NULL, 0)) return 0;
    const long major = strtol(release, &rest, 10), minor = *rest ? strtol(rest + 1, NULL, 10) : 0;
    return enabled && (major > 21 || (major == 21 && minor >= 3));
}
#else
static int saves_avx512(void) { return has(saved_registers(), 0xE6); }
#endif

/* Each level asks for all that MSVC's /arch flag may emit, which is more than the kernel names. */
static int vector_level(void) {
    const unsigned fma = 1u << 12, osxsave = 1u << 27, avx = 1u << 28;
    const unsigned bmi1 = 1u << 3, avx2 = 1u << 5, bmi2 = 1u << 8;
    const unsigned avx512 = 1u << 16 | 1u << 17 | 1u << 28 | 1u << 30 | 1u << 31; /* F DQ CD BW VL */
    unsigned r[4];
    ask_cpu(0, r);
    if (r[0] < 7) return LEVEL_BASELINE;
    ask_cpu(1, r);
    if (!has(r[2], fma | osxsave | avx) || !has(saved_registers(), 0x06)) return LEVEL_BASELINE;
    ask_cpu(7, r);
    if (!has(r[1], bmi1 | avx2 | bmi2)) return LEVEL_BASELINE;
    return has(r[1], avx512) && saves_avx512() ? LEVEL_AVX512 : LEVEL_AVX2;
}

#else
static int vector_level(void) { return LEVEL_BASELINE; }
#endif

#endif
