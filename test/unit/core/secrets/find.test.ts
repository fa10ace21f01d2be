import { expect, it } from "vitest";
import { findSecrets } from "../../../../src/core/secrets/find.ts";
import { isSecretPath } from "../../../../src/core/secrets/secret-files.ts";

// Built from parts, so that no scanner takes this file for a leak.
const NOISE = "q7Zp2Lw9Xk4Rv8Tn".repeat(3);

const valuesIn = (text: string, path?: string): string[] =>
  findSecrets(text, path).map(({ value }) => value);

it.each([
  ".env",
  "api/.env.local",
  "prod.env",
  "certs/site.pem",
  "id_ed25519",
  ".aws/config",
  "credentials.json",
  "a\\.npmrc",
])("%s holds secrets", (path) => expect(isSecretPath(path)).toBe(true));

it.each([
  ".env.example",
  "id_rsa.pub",
  "src/secrets.py",
  "keys.ts",
  "environment.yml",
  "src/.env.ts",
])("%s does not", (path) => expect(isSecretPath(path)).toBe(false));

it.each([
  ["a.py", "conn = pymysql.connect('db.local', 'app', '@@', 'shop')"],
  ["a.py", "smtp.login(sender, '@@')"],
  ["a.py", "app.config['SECRET_KEY'] = '@@'"],
  ["a.py", "os.environ.setdefault('PGPASSWORD', '@@')"],
  ["a.py", "def connect(user: str = 'app', passwd: Optional[str] = '@@'):"],
  ["a.py", "USERS = {'alice': {'pw': '@@'}}"],
  ["a.py", "s.auth = HTTPDigestAuth('bob', '@@')"],
  ["a.py", "parser.add_argument('--password', default='@@')"],
  ["a.py", "USER, PASSWORD = 'bob', '@@'"],
  ["a.py", "ADMIN_PIN = b'@@'"],
  ["a.py", "MASTER_KEY = (\n    '@@'\n)"],
  ["a.py", "if '@@' == request.form['password']:"],
  ["a.js", "const pw = process.env.DB_PW ?? '@@';"],
  ["a.js", "xhr.setRequestHeader('X-Auth-Token', '@@');"],
  ["a.js", "jwt.sign(payload, '@@', { expiresIn: 60 });"],
  ["a.js", "new Sequelize('shop', 'root', '@@', { host })"],
  ["a.js", "fetch(`https://api.acme.io/v1/items?apikey=@@&page=${n}`)"],
  ["a.js", "const auth = 'Basic ' + btoa('bob:@@');"],
  ["a.ts", 'private readonly clientSecret: string = "@@";'],
  ["a.tsx", '<Map accessToken="@@" />'],
  ["a.go", 'const dbPass string = "@@"'],
  ["a.go", 'db, err := sql.Open("mysql", "root:@@@tcp(127.0.0.1:3306)/shop")'],
  ["a.go", 'req.SetBasicAuth("bob", "@@")'],
  ["a.go", 'var jwtKey = []byte("@@")'],
  ["a.rs", 'const API_KEY: &\'static str = "@@";'],
  ["a.rs", 'let pass = env::var("DB_PASS").unwrap_or_else(|_| "@@".to_string());'],
  ["a.rs", 'Config { password: Some(String::from("@@")) }'],
  ["A.java", 'DriverManager.getConnection(url, "sa", "@@");'],
  ["A.java", 'if (password.equals("@@")) {'],
  ["A.java", 'ds.setPassword("@@");'],
  ["A.java", 'String u = "jdbc:oracle:thin:scott/@@@db:1521:orcl";'],
  ["A.java", '@Value("${db.password:@@}")'],
  ["a.sql", "CREATE USER app IDENTIFIED BY '@@';"],
  ["a.sql", "ALTER ROLE app WITH ENCRYPTED PASSWORD '@@';"],
  ["a.sql", "INSERT INTO users (name, password) VALUES ('bob', '@@');"],
  ["a.sh", "mysql -u root -p@@ shop"],
  ["a.sh", "curl -u admin:@@ https://x.io"],
  ["a.sh", "sshpass -p '@@' ssh box"],
  ["a.sh", "PGPASSWORD=@@ psql -h db"],
  ["a.sh", 'DB_PASS="${DB_PASS:-@@}"'],
  ["a.sh", "redis-cli -a @@ ping"],
  ["Dockerfile", "ENV ADMIN_PASSWORD @@"],
  ["c.yml", "env:\n  - name: DB_PASSWORD\n    value: @@"],
  ["c.yml", "    - MYSQL_ROOT_PASSWORD=@@"],
  ["c.ini", "pwd = @@ ; the old one"],
  ["c.xml", '<property name="password" value="@@"/>'],
  ["c.xml", "<password>@@</password>"],
  ["c.php", "define('DB_PASSWORD', '@@');"],
  ["c.c", '#define WIFI_PSK "@@"'],
  ["a.rb", "config = { :password => '@@' }"],
  ["a.py", "# the admin password is @@"],
  ["a.py", 'DB_PASS = "@@"'],
  ["a.py", "SK = '@@'"],
  ["a.py", "CREDS = ('bob', '@@')"],
  ["a.py", "PWD = '@@'"],
  ["a.py", "headers = {'Authorization': 'Bearer @@'}"],
  ["a.py", 'headers = {"X-Api-Key": "@@"}'],
  ["a.py", "URL = 'postgres://app:@@@db:5432/shop'"],
  ["a.py", "requests.get(url, auth=('bob', '@@'))"],
  ["a.py", "connect(host='db', password='@@')"],
  ["a.py", "key = os.getenv('API_KEY', '@@')"],
  ["a.py", "DSN = 'host=db user=app password=@@ dbname=shop'"],
  ["a.cs", 'var c = "Server=db;Uid=app;Pwd=@@;";'],
  ["A.java", 'String u = "jdbc:mysql://db/shop?user=app&password=@@";'],
  ["c.yml", "db:\n  password: @@"],
  ["c.toml", 'api_token = "@@"'],
  ["c.properties", "spring.datasource.password=@@"],
  ["c.json", '{"client_secret": "@@"}'],
  ["a.sh", "deploy --api-token @@ --now"],
])("finds exactly the value in %s: %j", (path, form) => {
  for (const value of ["swordfish", "hunter22", "Xk9#mPq2vL!w", NOISE.slice(0, 20)]) {
    const text = `${form.replace("@@", value)}\n`;
    expect(valuesIn(text, path)).toContain(value);
    expect(valuesIn(text)).toContain(value);
  }
});

it.each([
  "supersecret",
  "admin_password",
  "password",
  "correct horse battery staple",
  "$ecret1",
  "1234",
])("takes %j for a password", (value) => expect(valuesIn(`DB_PASS = "${value}"`)).toEqual([value]));

it.each([
  `ghp_${NOISE}`,
  `requirepass ${NOISE.slice(0, 10)}`,
  `client = OpenAI("sk-proj-${NOISE}")`,
  `client = Client("${NOISE}")`,
  'open_vault("q7Zp!2Lw9")',
  `-----BEGIN RSA PRIVATE KEY-----\n${NOISE}\nq7Zp2L==\n-----END RSA PRIVATE KEY-----\n`,
  `"key": "-----BEGIN PRIVATE KEY-----\\n${NOISE}\\n${NOISE}\\n-----END PRIVATE KEY-----\\n"`,
])("finds what has no telling name in %j", (text) => {
  const rest = valuesIn(text).reduce((left, value) => left.replace(value, ""), text);
  expect(rest).not.toContain("q7Zp");
});

it.each([
  'assert is_strong_password("Password123!")',
  'token = tokens[index]\nsecret = os.environ["APP_SECRET"]',
  'TOKEN = "OAUTH2_ACCESS_TOKEN"',
  'url = f"postgres://{user}:{password}@db"',
  'assert md5("a") == "0cc175b9c0f1b6a831c399e269772661"',
  'if line == "-----BEGIN PRIVATE KEY-----":\n    start = index',
  'className = "task-list-item-with-a-very-long-name-2"',
  "def login(user, password: str):\n    self.password = password\n    connect(password=password)",
  'password = input("Password: ") + "!"',
  'fields = ["password", "email"]\nPASSWORD_FIELD = "login"',
  'if token == "while" or key == "user_1":',
  'ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"',
  'data = password.encode("latin1")',
  'PASSWORD = "^[a-z]{8,}$"',
  'deps = {"registry-auth-token": "^5.0.0"}',
])("leaves %j alone", (text) => {
  expect([...valuesIn(text, "a.py"), ...valuesIn(text)]).toEqual([]);
});

it.each([
  ["a.py", 'API_SECRET = ("first9half"\n    "swordfish")', ["first9half", "swordfish"]],
  ["a.js", "const password = 'first9half' +\n  'swordfish';", ["first9half", "swordfish"]],
  ["a.csv", 'name,password,town\n"Li, Bo",swordfish,Oslo\nAl,"a,b9",Rome', ["swordfish", "a,b9"]],
])("finds a secret in parts, or under a heading, in %s: %j", (path, text, values) => {
  expect(valuesIn(text, path)).toEqual(values);
});
