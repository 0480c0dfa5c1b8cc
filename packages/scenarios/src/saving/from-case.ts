import type { CaseView, ScenarioShop } from '@makegood/contracts';
import type { HandoverCause } from '@makegood/conversation';
import { toMajorUnits } from '@makegood/money';
import { stringify } from 'yaml';
import type { WrittenFile, WrittenScenario } from '../format/scenario-file.js';
import { allOf, firstReadings, type RealCase } from './real-case.js';
import { Redactor } from './redactor.js';
import { savedHistory, savedOrders } from './saved-orders.js';
import { firstOutcome, rightAnswer, savedSteps } from './saved-steps.js';

interface Saving {
  name: string;
  /** Words to remove besides those that are found. */
  remove: string[];
  shop: ScenarioShop;
}

function redactorFor(real: RealCase, remove: string[]): Redactor {
  const { conversation, orderNames, approvals } = real;
  const orders = firstReadings(real).map(({ facts }) => facts.order);
  const reviews = approvals.flatMap((approval) => approval.reviews);
  const ids = [
    conversation.customer.id ?? '',
    conversation.case.ticketId,
    ...orders.flatMap(({ payments, refunds }) => [...payments, ...refunds]).map(({ id }) => id),
    ...reviews.map(({ reviewerName }) => reviewerName),
  ];
  return new Redactor({
    texts: [
      ...conversation.messages.flatMap(({ subject, text }) => [subject ?? '', text]),
      ...reviews.map(({ question }) => question ?? ''),
    ],
    email: conversation.customer.email,
    orderIds: [
      ...orders.map(({ id }) => id),
      ...allOf('message.classified', real).flatMap(({ orderRef }) => orderRef ?? []),
    ],
    format: real.orderIds,
    productNames: orderNames?.lines.map(({ name }) => name) ?? [],
    // An id such as 2 cannot be told from a quantity.
    phrases: [...ids.filter((id) => id.length >= 3), ...remove],
  });
}

function customerOf(real: RealCase): WrittenScenario['customer'] {
  const identity = firstReadings(real)[0]?.facts.identity;
  const wasChallenged = allOf('identity.checked', real).length > 0;
  const templates = allOf('reply.sent', real).map(({ template }) => template);
  const wasDoubted = templates.includes('ask_proof') || identity === 'unverified';
  if (wasDoubted) return { emailVerified: false };
  return identity === 'authenticated' && !wasChallenged ? { authenticated: true } : undefined;
}

function endpointsOf(real: RealCase): WrittenScenario['endpoints'] {
  const { handovers, escalation } = real.conversation.case;
  const templates = allOf('reply.sent', real).map(({ template }) => template);
  const wasDown = allOf('identity.checked', real).some(({ outcome }) => outcome === 'unavailable');
  const verify = wasDown ? 'down' : { accepts: rightAnswer };
  const createTicket = {
    opening: 'up',
    opened: 'up',
    listed: 'absent',
    listed_after_failure: 'down',
  } as const;
  const gaveUpReading = allOf('message.dead_lettered', real).some(
    ({ name }) => name === 'read-order',
  );
  const endpoints: WrittenScenario['endpoints'] = {
    orders: escalation === 'stuck' && gaveUpReading ? 'down' : undefined,
    verify: templates.some((template) => template.endsWith('ask_proof')) ? verify : undefined,
    createTicket: handovers[0] && createTicket[handovers[0].status],
    provider: firstOutcome(real),
  };
  return Object.values(endpoints).some(Boolean) ? endpoints : undefined;
}

function controlsOf(real: RealCase): WrittenScenario['controls'] {
  const { decision, takenOver } = real.conversation.case;
  const wasSilent = allOf('reply.withheld', real).length > 0 && !takenOver;
  if (wasSilent || allOf('refund.shadowed', real).length > 0) return { mode: 'shadow' };
  return decision?.rules.some(({ id }) => id === 'rollout') ? { autoApprovePercent: 0 } : undefined;
}

/** What really happened, so that a replay which differs is noticed and not saved. */
function expectationOf(view: CaseView, redactor: Redactor): WrittenScenario['expect'] {
  const { intent, reason, state, escalation, decision, refunds, handovers } = view;
  return {
    route: intent ?? undefined,
    reason,
    state,
    escalation: escalation as HandoverCause | null,
    decision: decision && {
      verdict: decision.verdict,
      amount: decision.currency ? toMajorUnits(decision.amountMinor, decision.currency) : 0,
      rules:
        decision.rules.length > 0 ? [...new Set(decision.rules.map(({ id }) => id))] : undefined,
    },
    calls: {
      refunds: refunds.map(({ orderId, amountMinor, currency }) => ({
        order: redactor.orderId(orderId),
        amount: toMajorUnits(amountMinor, currency),
      })),
      tickets: handovers
        .filter(({ status }) => status !== 'listed')
        .map(({ cause }) => cause as HandoverCause),
    },
  };
}

/** The text of a scenario file. Run it before keeping it: not every case can be played again. */
export function scenarioFileFrom(real: RealCase, { name, remove, shop }: Saving): string {
  const redactor = redactorFor(real, remove);
  const { askForReason, maxReplies, waiting } = shop;
  const steps = savedSteps(real, redactor);
  const file: WrittenFile = {
    shop: {
      orderIds: Redactor.orderIds,
      askForReason,
      maxReplies,
      waiting: steps.some((step) => 'waitHours' in step) ? waiting : undefined,
    },
    scenarios: [
      {
        name,
        channel: real.conversation.channel,
        customer: customerOf(real),
        orders: savedOrders(real, redactor),
        history: savedHistory(real, redactor),
        endpoints: endpointsOf(real),
        controls: controlsOf(real),
        steps,
        expect: expectationOf(real.conversation.case, redactor),
      },
    ],
  };
  return stringify(file, { lineWidth: 100, singleQuote: true, aliasDuplicateObjects: false });
}
