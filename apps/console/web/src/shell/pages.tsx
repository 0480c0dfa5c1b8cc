import type { Role, SessionView } from '@makegood/contracts';
import {
  Activity,
  BookOpen,
  ChartSpline,
  ClipboardCheck,
  FileSearch,
  FlaskConical,
  Inbox,
  KeyRound,
  LayoutDashboard,
  LifeBuoy,
  ScrollText,
  Search,
  Users,
  Webhook,
} from 'lucide-react';
import { lazy, type ComponentType } from 'react';
import { AccountPage } from '../access/account-page.js';
import { KeysPage } from '../access/keys-page.js';
import { PeoplePage } from '../access/people-page.js';
import { actsAs } from '../access/session.js';
import { AuditPage } from '../audit-search/audit-page.js';
import { CasePage, ReviewPage } from '../case-detail/case-page.js';
import { EscalationsPage, SearchPage } from '../case-search/search-page.js';
import { DocumentPage } from '../knowledge/document-page.js';
import { KnowledgePage } from '../knowledge/knowledge-page.js';
import { OperationsPage } from '../operations/operations-page.js';
import { PublicationPage } from '../publications/publication-page.js';
import { PublicationsPage } from '../publications/publications-page.js';
import { ReportPage } from '../report/report-page.js';
import { QueueCount, QueuePage } from '../review-queue/queue-page.js';
import { SpotCheckCount, SpotChecksPage } from '../spot-checks/spot-checks-page.js';
import { TryItPage } from '../try-it/try-it-page.js';
import { EndpointPage } from '../webhooks/endpoint-page.js';
import { WebhooksPage } from '../webhooks/webhooks-page.js';

// Its editor is nearly as large as all the rest.
const PolicyPage = lazy(async () => ({
  default: (await import('../policy/policy-page.js')).PolicyPage,
}));

const OverviewPage = lazy(async () => ({
  default: (await import('../overview/overview-page.js')).OverviewPage,
}));

export interface ConsolePage {
  path: string;
  component: ComponentType;
  /** Without any, everyone may open it. An admin may open all. */
  roles?: Role[];
  sandboxOnly?: boolean;
  link?: { label: string; icon: ComponentType; count?: ComponentType };
}

/** In the order of the navigation. A person starts on the first that they may open after the overview. */
const pages: ConsolePage[] = [
  {
    path: '/overview',
    component: OverviewPage,
    roles: ['reviewer', 'auditor'],
    link: { label: 'Overview', icon: LayoutDashboard },
  },
  {
    path: '/queue',
    component: QueuePage,
    roles: ['reviewer'],
    link: { label: 'Queue', icon: Inbox, count: QueueCount },
  },
  { path: '/queue/:caseId', component: ReviewPage, roles: ['reviewer'] },
  {
    path: '/escalations',
    component: EscalationsPage,
    roles: ['reviewer'],
    link: { label: 'Escalations', icon: LifeBuoy },
  },
  {
    path: '/spot-checks',
    component: SpotChecksPage,
    roles: ['reviewer'],
    link: { label: 'Spot checks', icon: ClipboardCheck, count: SpotCheckCount },
  },
  { path: '/cases', component: SearchPage, link: { label: 'Cases', icon: Search } },
  { path: '/cases/:caseId', component: CasePage },
  {
    path: '/policy',
    component: PolicyPage,
    roles: ['reviewer'],
    link: { label: 'Policy', icon: ScrollText },
  },
  { path: '/policy/publications', component: PublicationsPage, roles: ['reviewer'] },
  { path: '/policy/publications/:number', component: PublicationPage, roles: ['reviewer'] },
  {
    path: '/knowledge',
    component: KnowledgePage,
    roles: ['reviewer', 'auditor'],
    link: { label: 'Knowledge', icon: BookOpen },
  },
  { path: '/knowledge/:name', component: DocumentPage, roles: ['reviewer', 'auditor'] },
  {
    path: '/report',
    component: ReportPage,
    roles: ['reviewer', 'auditor'],
    link: { label: 'Report', icon: ChartSpline },
  },
  {
    path: '/audit',
    component: AuditPage,
    roles: ['auditor'],
    link: { label: 'Audit', icon: FileSearch },
  },
  {
    path: '/operations',
    component: OperationsPage,
    roles: ['admin'],
    link: { label: 'Operations', icon: Activity },
  },
  {
    path: '/people',
    component: PeoplePage,
    roles: ['admin'],
    link: { label: 'People', icon: Users },
  },
  {
    path: '/keys',
    component: KeysPage,
    roles: ['reviewer'],
    link: { label: 'API keys', icon: KeyRound },
  },
  {
    path: '/webhooks',
    component: WebhooksPage,
    roles: ['admin'],
    link: { label: 'Webhooks', icon: Webhook },
  },
  { path: '/webhooks/:id', component: EndpointPage, roles: ['admin'] },
  {
    path: '/try-it',
    component: TryItPage,
    roles: ['admin'],
    sandboxOnly: true,
    link: { label: 'Try it', icon: FlaskConical },
  },
  { path: '/account', component: AccountPage },
];

export function pagesFor(session: SessionView): ConsolePage[] {
  return pages.filter(
    ({ roles, sandboxOnly }) =>
      (!roles || roles.some((role) => actsAs(session, role))) && (!sandboxOnly || session.sandbox),
  );
}
