/* Reports values to the host. It is compiled apart, out of reach of the code's macros and names. */
#include <stdio.h>
#include <stdlib.h>

static FILE *result;

/* Tests need no main, and the code's own takes the place of this one. */
__attribute__((weak)) int main(void) { return 0; }

void jury_write(const char *text) {
  if (!result) result = fopen(getenv("JURY_RESULT"), "a");
  for (; *text; text++) {
    fputc(*text, result);
    if (*text == '\n') fflush(result);
  }
}

/* The length of the UTF-8 character that starts here, or 0 if none does. */
static unsigned long width_at(const unsigned char *text, unsigned long left) {
  unsigned long width = *text < 0xc2 ? 0 : *text < 0xe0 ? 2 : *text < 0xf0 ? 3 : *text < 0xf5 ? 4 : 0;
  for (unsigned long at = 1; at < width; at++)
    if (at >= left || (text[at] & 0xc0) != 0x80) return 0;
  return width;
}

void jury_text(const char *chars, unsigned long length) {
  const unsigned char *text = (const unsigned char *)chars;
  jury_write("\"");
  for (unsigned long at = 0; at < length; at++) {
    unsigned long width = width_at(text + at, length - at);
    if (width) {
      fwrite(text + at, 1, width, result);
      at += width - 1;
    } else if (text[at] < 32 || text[at] > 126 || text[at] == '"' || text[at] == '\\') {
      fprintf(result, "\\x%02x", text[at]);
    } else {
      fputc(text[at], result);
    }
  }
  jury_write("\"");
}

/* A kind is a letter: boolean, character, integer, unsigned, float, string, pointer or void. */
static long double number_at(char kind, const void *at, unsigned long size) {
  if (kind == 'f')
    return size == 4 ? *(const float *)at : size == 8 ? *(const double *)at : *(const long double *)at;
  if (kind == 'u' || kind == 'b')
    return size == 1 ? *(const unsigned char *)at : size == 2 ? *(const unsigned short *)at
         : size == 4 ? *(const unsigned *)at : *(const unsigned long long *)at;
  return size == 1 ? *(const signed char *)at : size == 2 ? *(const short *)at
       : size == 4 ? *(const int *)at : *(const long long *)at;
}

static int is_number(char kind, unsigned long size) {
  return kind == 'f' || (size <= 8 && (kind == 'b' || kind == 'c' || kind == 'i' || kind == 'u'));
}

/* With the fewest digits that give the same number again. */
static void write_float(double number, unsigned long size) {
  char text[40];
  if (number != number) return jury_write("NaN");
  for (int digits = 1; digits <= 17; digits++) {
    double read;
    snprintf(text, sizeof text, "%.*e", digits, number);
    sscanf(text, "%lf", &read);
    if (size == 4 ? (float)read == (float)number : read == number) break;
  }
  jury_write(text);
}

void jury_value(char kind, const void *at, unsigned long size) {
  const char *pointer = kind == 's' || kind == 'p' ? *(const char *const *)at : "";
  unsigned long length = 0;
  if (kind == 'v' || !pointer) return jury_write("NULL");
  if (kind == 'c') return jury_text((const char *)at, 1);
  if (kind == 's') {
    while (pointer[length]) length++;
    return jury_text(pointer, length);
  }
  if (!is_number(kind, size)) return jury_write("?");
  if (kind == 'b') return jury_write(number_at(kind, at, size) ? "true" : "false");
  if (kind == 'f') return write_float(number_at(kind, at, size), size);
  jury_write("");
  if (size < 8) fprintf(result, "%lld", (long long)number_at(kind, at, size));
  else fprintf(result, kind == 'u' ? "%llu" : "%lld", *(const long long *)at);
}

int jury_same(char kind, const void *at, unsigned long size, char other_kind, const void *other,
              unsigned long other_size) {
  if (is_number(kind, size) && is_number(other_kind, other_size))
    return number_at(kind, at, size) == number_at(other_kind, other, other_size);
  const char *one = (const char *)at, *two = (const char *)other;
  if (kind == 's' && other_kind == 's') {
    one = *(const char *const *)at, two = *(const char *const *)other;
    while (one && two && *one && *one == *two) one++, two++;
    return one && two ? *one == *two : one == two;
  }
  for (unsigned long index = 0; size == other_size && index < size; index++)
    if (one[index] != two[index]) return 0;
  return size == other_size;
}

void jury_fail(const char *claim) {
  jury_write("\nfailed ");
  jury_value('s', &claim, sizeof claim);
  jury_write("\n");
  exit(1);
}

void jury_end(int status) {
  char text[40];
  snprintf(text, sizeof text, "The test ended with status %d.", status);
  if (status != 0) jury_fail(text);
  jury_write("done 0\n");
  exit(0);
}

/* Runs the test that $JURY_TEST names, if it names one, in place of the program. */
int jury_start(int (*const *tests)(void)) {
  const char *named = getenv("JURY_TEST");
  int index;
  if (named && sscanf(named, "%d", &index) == 1) jury_end(tests[index]());
  return 0;
}
