# shellcheck shell=bash
# Contest programs use these extensions.
php -r 'bcadd(1, 1); gmp_add(1, 1); mb_strlen("");' >/dev/null 2>&1 ||
  need_packages php-cli php-bcmath php-gmp php-mbstring
