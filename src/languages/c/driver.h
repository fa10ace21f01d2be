/* Comes before the code, and so includes no header that the code did not ask for. */
#ifdef __cplusplus
extern "C" {
#endif
void jury_write(const char *);
void jury_text(const char *, unsigned long);
void jury_value(char, const void *, unsigned long);
int jury_same(char, const void *, unsigned long, char, const void *, unsigned long);
__attribute__((noreturn)) void jury_fail(const char *);
__attribute__((noreturn)) void jury_end(int);
int jury_start(int (*const *)(void));
typedef int jury_status;
#ifdef __cplusplus
}
#else
typedef struct { char unused; } jury_void;

#define JURY_KIND(v)                                                                          \
  _Generic((v), _Bool: 'b', char: 'c', char *: 's', const char *: 's', jury_void: 'v',        \
      unsigned char: 'u', unsigned short: 'u', unsigned: 'u', unsigned long: 'u',             \
      unsigned long long: 'u',                                                                \
      default: __builtin_classify_type(v) == 1 ? 'i' : __builtin_classify_type(v) == 8 ? 'f' \
          : __builtin_classify_type(v) == 5 ? 'p' : '?')
#define JURY_PARTS(v) JURY_KIND(v), &(v), sizeof(v)
#define JURY_SHOW(...)                                                                  \
  ({                                                                                    \
    __auto_type jury_shown = __builtin_choose_expr(                                     \
        __builtin_types_compatible_p(__typeof__(__VA_ARGS__), void),                    \
        ((__VA_ARGS__), (jury_void){0}), (__VA_ARGS__));                                \
    jury_write(jury_label);                                                             \
    jury_value(JURY_PARTS(jury_shown));                                                 \
  })
#define JURY_EQUAL(one, ...)                                                   \
  ({                                                                           \
    __auto_type jury_one = (one);                                              \
    __auto_type jury_other = (__VA_ARGS__);                                    \
    if (!jury_same(JURY_PARTS(jury_one), JURY_PARTS(jury_other)))              \
      jury_fail(#one " is not " #__VA_ARGS__);                                 \
  })
#endif

#define JURY_REPORT(label, ...)          \
  {                                      \
    const char *jury_label = label " ";  \
    JURY_SHOW(__VA_ARGS__);              \
    jury_write("\n");                    \
  }
#define JURY_REPORT_ARRAY(label, array, length)                 \
  {                                                             \
    jury_write(label " [");                                     \
    for (long jury_at = 0; jury_at < (long)(length); jury_at++) { \
      const char *jury_label = jury_at ? ", " : "";             \
      JURY_SHOW((array)[jury_at]);                              \
    }                                                           \
    jury_write("]\n");                                          \
  }
/* NDEBUG does not switch it off. */
#define JURY_ASSERT(...) ((__VA_ARGS__) ? (void)0 : jury_fail("assert(" #__VA_ARGS__ ") failed."))
