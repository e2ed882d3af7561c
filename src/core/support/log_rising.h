#ifndef HYPERCOMM_SUPPORT_LOG_RISING_H
#define HYPERCOMM_SUPPORT_LOG_RISING_H

#include <cmath>

namespace hypercomm {

// log Gamma(base + count) - log Gamma(base). std::lgamma() writes to a global, so threads avoid it.
inline double log_rising(double base, double count) {
  // Stirling's series, less its constant, after a shift to where it holds.
  const auto log_gamma = [](double x) {
    double shifted = 1;
    while (x < 6) shifted *= x++;
    const double inverse = 1 / x;
    const double series = inverse * (1.0 / 12 - inverse * inverse / 360);
    return (x - 0.5) * std::log(x) - x + series - (shifted == 1 ? 0 : std::log(shifted));
  };
  return log_gamma(base + count) - log_gamma(base);
}

}  // namespace hypercomm

#endif
