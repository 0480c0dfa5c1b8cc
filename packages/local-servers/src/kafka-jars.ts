import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { cached, fillCache, whileInstalling } from './cache.js';
import { mayInstall } from './installers.js';
import { findOrInstall, majorVersion, type ProgramNeed } from './programs.js';
import { runProgram } from './run-program.js';
import { SetupError, withProgress, type SetupOptions } from './setup.js';

/** The newest line that was checked against the requests kafkajs makes. */
const kafkaVersion = '4.1.2';
const log4jVersion = '2.25.3';

const artifacts = [
  ['org.apache.kafka', 'kafka_2.13', kafkaVersion],
  ['org.apache.logging.log4j', 'log4j-api', log4jVersion],
  ['org.apache.logging.log4j', 'log4j-core', log4jVersion],
  ['org.apache.logging.log4j', 'log4j-slf4j-impl', log4jVersion],
];

const dependencies = artifacts.map(
  ([group, artifact, version]) =>
    `<dependency><groupId>${group}</groupId><artifactId>${artifact}</artifactId>` +
    `<version>${version}</version></dependency>`,
);

const pom = `<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>makegood</groupId>
  <artifactId>local-kafka</artifactId>
  <version>1</version>
  <dependencies>${dependencies.join('\n')}</dependencies>
</project>
`;

export const javaNeed: ProgramNeed = {
  title: 'Java 17 or later',
  executable: 'java',
  folders: [
    ...(process.env.JAVA_HOME ? [path.join(process.env.JAVA_HOME, 'bin')] : []),
    '/usr/lib/jvm/*/bin',
    '/opt/homebrew/opt/openjdk*/bin',
    '/usr/local/opt/openjdk*/bin',
  ],
  packages: {
    cacheKey: 'java',
    conda: 'openjdk>=17,<22',
    apt: 'default-jre-headless',
    dnf: 'java-21-openjdk-headless',
    apk: 'openjdk21-jre-headless',
    brew: 'openjdk@21',
    isServer: false,
  },
  accepts: async ({ file }) =>
    majorVersion(await runProgram(file, ['-version']), /version "/) >= 17,
};

function mavenNeed(env: NodeJS.ProcessEnv): ProgramNeed {
  const name = 'maven';
  return {
    title: 'Maven',
    executable: 'mvn',
    packages: {
      cacheKey: name,
      conda: name,
      apt: name,
      dnf: name,
      apk: name,
      brew: name,
      isServer: false,
    },
    accepts: async ({ file }) => /Maven/.test(await runProgram(file, ['--version'], { env })),
  };
}

async function download(java: string, entry: string, options: SetupOptions): Promise<string> {
  if (!mayInstall()) {
    throw new SetupError(
      'Kafka is not in the cache; set MAKEGOOD_KAFKA_BROKERS, or unset MAKEGOOD_INSTALL.',
    );
  }
  const properties = await runProgram(java, ['-XshowSettings:properties', '-version']);
  const env = { ...process.env, JAVA_HOME: /java\.home = (.+)/.exec(properties)?.[1] };
  const maven = await findOrInstall(mavenNeed(env), options);

  const resolveInto = (folder: string): Promise<string> => {
    mkdirSync(folder, { recursive: true });
    writeFileSync(path.join(folder, 'pom.xml'), pom);
    const args = [
      '--batch-mode',
      '--quiet',
      '--strict-checksums',
      'org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies',
      '-DincludeScope=runtime',
      '-DoutputDirectory=libs',
    ];
    const activity = `Downloading Apache Kafka ${kafkaVersion} with Maven into ${folder}`;
    return withProgress(options, activity, () =>
      runProgram(maven.file, args, { cwd: folder, env, signal: options.signal }),
    );
  };
  return whileInstalling(options, async () => cached(entry) ?? fillCache(entry, resolveInto));
}

/** Apache's own jars, as a class path. Maven is needed only until they are cached. */
export async function kafkaClassPath(java: string, options: SetupOptions): Promise<string> {
  const entry = `kafka-${kafkaVersion}`;
  return path.join(cached(entry) ?? (await download(java, entry, options)), 'libs', '*');
}
