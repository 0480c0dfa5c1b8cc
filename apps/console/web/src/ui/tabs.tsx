import type { ReactNode } from 'react';
import { Link } from 'wouter';

interface TabsProps {
  label: string;
  tabs: { label: string; href: string; isCurrent: boolean }[];
}

/** Links, so that each view has an address. */
export function Tabs({ label, tabs }: TabsProps): ReactNode {
  return (
    <nav className="tabs" aria-label={label}>
      {tabs.map((tab) => (
        <Link key={tab.label} href={tab.href} aria-current={tab.isCurrent}>
          {tab.label}
        </Link>
      ))}
    </nav>
  );
}
