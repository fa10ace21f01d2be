// Shows a value by its shape, since no header may be included before the code.
namespace jury {
template <int N> struct Rank : Rank<N - 1> {};
template <> struct Rank<0> {};
struct Void {};
template <class T> const T &operator,(const T &value, Void) { return value; }

#define JURY_SCALAR(Type, kind) \
  inline void show(Type value) { jury_value(kind, &value, sizeof value); }
JURY_SCALAR(bool, 'b') JURY_SCALAR(char, 'c') JURY_SCALAR(Void, 'v')
JURY_SCALAR(signed char, 'i') JURY_SCALAR(short, 'i') JURY_SCALAR(int, 'i')
JURY_SCALAR(long, 'i') JURY_SCALAR(long long, 'i')
JURY_SCALAR(unsigned char, 'u') JURY_SCALAR(unsigned short, 'u') JURY_SCALAR(unsigned, 'u')
JURY_SCALAR(unsigned long, 'u') JURY_SCALAR(unsigned long long, 'u')
JURY_SCALAR(float, 'f') JURY_SCALAR(double, 'f') JURY_SCALAR(long double, 'f')
JURY_SCALAR(char *, 's') JURY_SCALAR(const char *, 's') JURY_SCALAR(decltype(nullptr), 'v')
template <class T> void show(T *const &value) { jury_value('p', &value, sizeof value); }
template <class T> void show(const T &value);

template <class T> void items(const T &all, const char *open, const char *close) {
  const char *gap = "";
  jury_write(open);
  for (const typename T::value_type &item : all) jury_write(gap), jury::show(item), gap = ", ";
  jury_write(close);
}

template <class T, class = typename T::traits_type>
auto shape(const T &text, Rank<7>) -> decltype(jury_text(text.data(), 0)) {
  jury_text(text.data(), text.size());
}
template <class T, class = typename T::mapped_type> void shape(const T &map, Rank<6>) {
  const char *gap = "";
  jury_write("{");
  for (const auto &entry : map) {
    jury_write(gap), jury::show(entry.first), jury_write(": "), jury::show(entry.second);
    gap = ", ";
  }
  jury_write("}");
}
template <class T, class = typename T::key_type> void shape(const T &set, Rank<5>) {
  items(set, "Set.of(", ")");
}
template <class T, class = typename T::value_type>
auto shape(const T &list, Rank<4>) -> decltype(void(list.begin())) { items(list, "[", "]"); }
template <class T, class = typename T::first_type> void shape(const T &pair, Rank<3>) {
  jury_write("["), jury::show(pair.first), jury_write(", "), jury::show(pair.second), jury_write("]");
}
template <class T> auto shape(const T &maybe, Rank<2>) -> decltype(void(maybe.has_value()), void(*maybe)) {
  maybe.has_value() ? jury::show(*maybe) : jury_write("NULL");
}
template <class T> auto shape(const T &member, Rank<1>) -> decltype(void(sizeof(char[__is_enum(T) ? 1 : -1]))) {
  jury::show((long long)member);
}
template <class T> void shape(const T &, Rank<0>) { jury_write("?"); }
template <class T> void show(const T &value) { jury::shape(value, Rank<7>()); }

template <class T> void labelled(const char *label, const T &value) {
  jury_write(label);
  jury::show(value);
}

template <class A, class B = A> void equal(const A &one, const B &other) {
  if (!(one == other)) jury_fail("assertEqual failed.");
}
template <unsigned long N> void equal(const char *one, const char (&other)[N]) {
  const char *text = other;
  if (!jury_same('s', &one, sizeof one, 's', &text, sizeof text)) jury_fail("assertEqual failed.");
}
}

#define JURY_SHOW(...) jury::labelled(jury_label, ((__VA_ARGS__), jury::Void()))
#define JURY_EQUAL jury::equal
#define JURY_FAILS(...)                                \
  [&] {                                                \
    try { __VA_ARGS__; } catch (...) { return; }       \
    jury_fail(#__VA_ARGS__ " did not throw.");         \
  }()
