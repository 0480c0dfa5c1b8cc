import { randomUUID } from 'node:crypto';
import {
  addedPersonSchema,
  newPersonSchema,
  pageSchemaOf,
  personChangeSchema,
  personSchema,
  signInLinkSchema,
  type AddedPerson,
  type NewPerson,
  type Page,
  type Person,
  type PersonChange,
  type SignInLink,
} from '@makegood/contracts';
import { Committer, Database, shopSubject, type Transaction } from '@makegood/messaging';
import { Allow, Answers, pathIdSchema, Refusal, Visitor, type Visit } from '@makegood/service';
import { Body, Controller, Get, Param, Patch, Post } from '@nestjs/common';
import { accessChanged, refuseKeys } from './access.js';
import { issueLink, signOutEverywhere } from './credentials.js';
import { findPeople, savePerson, viewOfPerson, type StoredPerson } from './people-table.js';

const maxPeople = 1000;

function personAmong(people: StoredPerson[], id: string): StoredPerson {
  const person = people.find((candidate) => candidate.id === id);
  if (!person) throw new Refusal(404, 'There is no such person.');
  return person;
}

function requireUnique(person: StoredPerson, people: StoredPerson[]): void {
  for (const other of people.filter(({ id }) => id !== person.id)) {
    if (other.email === person.email) throw new Refusal(409, `${other.name} has that address.`);
    if (person.slackUserId !== null && other.slackUserId === person.slackUserId) {
      throw new Refusal(409, `${other.name} has that Slack member id.`);
    }
  }
}

@Controller('v1/people')
export class PeopleController {
  constructor(
    private readonly database: Database,
    private readonly committer: Committer,
  ) {}

  @Get()
  @Allow('admin')
  @Answers(pageSchemaOf(personSchema))
  async list(@Visitor() { shopId }: Visit): Promise<Page<Person>> {
    const people = await findPeople(this.database, { shopId });
    return { items: people.map(viewOfPerson), nextCursor: null };
  }

  @Post()
  @Allow('admin')
  @Answers(addedPersonSchema)
  add(
    @Visitor() visit: Visit,
    @Body({ schema: newPersonSchema }) given: NewPerson,
  ): Promise<AddedPerson> {
    const person: StoredPerson = {
      senior: false,
      limits: null,
      slackUserId: null,
      ...given,
      id: randomUUID(),
      shopId: visit.shopId,
      disabled: false,
      passwordHash: null,
      ssoSubject: null,
      createdAt: new Date().toISOString(),
    };
    return this.withPeople(visit, async (tx, people) => {
      if (people.length >= maxPeople)
        throw new Refusal(409, `A shop may have ${maxPeople} people.`);
      requireUnique(person, people);
      await this.save(tx, visit, 'person_added', person);
      return { ...viewOfPerson(person), signInLink: await this.linkFor(tx, visit, person) };
    });
  }

  @Patch(':id')
  @Allow('admin')
  @Answers(personSchema)
  change(
    @Visitor() visit: Visit,
    @Param('id', { schema: pathIdSchema }) id: string,
    @Body({ schema: personChangeSchema }) change: PersonChange,
  ): Promise<Person> {
    return this.withPeople(visit, async (tx, people) => {
      const person = { ...personAmong(people, id), ...change };
      if (id === visit.id && (person.disabled || person.role !== 'admin')) {
        throw new Refusal(409, 'You cannot lock yourself out. Ask another admin.');
      }
      requireUnique(person, people);
      await this.save(tx, visit, 'person_changed', person);
      if (person.disabled) await signOutEverywhere(tx, id);
      return viewOfPerson(person);
    });
  }

  @Post(':id/links')
  @Allow('admin')
  @Answers(signInLinkSchema)
  link(
    @Visitor() visit: Visit,
    @Param('id', { schema: pathIdSchema }) id: string,
  ): Promise<SignInLink> {
    return this.withPeople(visit, async (tx, people) => {
      const person = personAmong(people, id);
      if (person.disabled) throw new Refusal(409, `${person.name} is disabled.`);
      await tx.query(`DELETE FROM credentials WHERE person_id = $1 AND kind = 'link'`, [id]);
      return this.linkFor(tx, visit, person);
    });
  }

  private withPeople<T>(
    visit: Visit,
    work: (tx: Transaction, people: StoredPerson[]) => Promise<T>,
  ): Promise<T> {
    refuseKeys(visit);
    return this.committer.transaction(async (tx) => {
      await tx.lock([`people/${visit.shopId}`]);
      return work(tx, await findPeople(tx, { shopId: visit.shopId }));
    });
  }

  private async save(
    tx: Transaction,
    visit: Visit,
    change: 'person_added' | 'person_changed',
    person: StoredPerson,
  ): Promise<void> {
    await savePerson(tx, person);
    const { id, role, senior, limits, disabled } = person;
    const rights = { role, senior, limits, disabled };
    tx.send(visit.about(shopSubject), accessChanged({ change, id, rights }));
  }

  private linkFor(
    tx: Transaction,
    visit: Visit,
    { id, shopId }: StoredPerson,
  ): Promise<SignInLink> {
    tx.send(visit.about(shopSubject), accessChanged({ change: 'link_issued', id }));
    return issueLink(tx, { shopId, personId: id, tokenHash: null });
  }
}
