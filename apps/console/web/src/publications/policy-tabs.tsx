import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { Tabs } from '../ui/tabs.js';

export function PolicyTabs(): ReactNode {
  const [path] = useLocation();
  const isList = path.startsWith('/policy/publications');
  return (
    <Tabs
      label="Views"
      tabs={[
        { label: 'Editor', href: '/policy', isCurrent: !isList },
        { label: 'Publications', href: '/policy/publications', isCurrent: isList },
      ]}
    />
  );
}
