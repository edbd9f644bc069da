// With this header, so that a check leaves the precompiled one in the cache.
#include <bits/stdc++.h>

int main() {
  int number;
  std::cin >> number;
  std::cout << 2 * number;
}
