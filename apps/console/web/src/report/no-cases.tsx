import type { ReactNode } from 'react';

export function HowToGetCases(): ReactNode {
  return (
    <p className="narrow">
      Bring in past tickets with <span className="code">makegood import</span>, or let an admin
      switch on shadow mode under Operations. Makegood then decides new tickets without paying or
      replying, and compares itself with your team.
    </p>
  );
}
