# The kinds that several programs have and xsolve does not bundle.
define:
  distinct-cage:
    description: the values differ
    distinct: true
    draw: cage
