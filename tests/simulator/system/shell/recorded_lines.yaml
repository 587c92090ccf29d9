# What mksh R59c, toybox 0.8.9 and sqlite3 3.40.1 (Debian 12, not a phone) gave for each line,
# in the folder that the `sh` fixture sets up. `tr` was GNU's, as that toybox build has none.
- line: 'echo a\ b \ c \ \ d "e  f" ''g''"''"''h'' a#b #c'
  stdout: |
    a b  c   d e  f g'h a#b
- line: echo \$5 \; \| \` \& \< \> \( \) \# a==b {} $ "$" 100% ]
  stdout: |
    $5 ; | ` & < > ( ) # a==b {} $ $ 100% ]
- line: echo 'a\nb\tc\\d\0101\x41\q'; echo -n x; echo -E 'a\n'; echo 'x\cy'
  stdout: "a\nb\tc\\dAA\\q\nxa\\n\nxy"
- line: echo $'a\tb' "a\"b\$c\d" ""''x
  stdout: "a\tb a\"b$c\\d x\n"
- line: x='a  b'; printf '[%s]' $x "$x" $none "$none" ${none:-c d} "${x:+e}" ${#x}
  stdout: '[a][b][a  b][][c][d][e][4]'
- line: x=d/e/f.tar.gz; echo ${x##*/} ${x#*/} ${x%.*} "${x%%.*}" ${x/e/E} ${x//\//_}
  stdout: |
    f.tar.gz e/f.tar.gz d/e/f.tar d/e/f d/E/f.tar.gz d_e_f.tar.gz
- line: set -- 'a b' c; printf '[%s]' "$@" $@ "$*" $#; shift; echo $1
  stdout: |
    [a b][c][a][b][c][a b c][2]c
- line: IFS=:; x=a::b; printf '[%s]' $x
  stdout: '[a][][b]'
- line: echo "$(echo "a  b"; echo)" $(echo $(echo c)) `echo d` "$(echo ')')"
  stdout: |
    a  b c d )
- line: x=$(exit 3); echo $?; false; echo $?; ! true; echo $?
  stdout: |
    3
    1
    1
- line: echo $((1+2*3)) $((7/-2)) $(( (1<2) && 3 )) $((2147483647+1))
  stdout: |
    7 -3 1 -2147483648
- line: true && echo a || echo b; false && echo c || echo d
  stdout: |
    a
    d
- line: echo a && echo b > f && echo c >> f; cat f
  stdout: |
    a
    b
    c
- line: echo a > f b; > g echo c; cat f g
  stdout: |
    a b
    c
- line: echo a && { echo b; } > f; cat f
  stdout: |
    a
    b
- line: true && (echo b) 2>&1 | tr b c && echo d
  stdout: |
    c
    d
- line: '{ echo out; echo err >&2; } 2>&1 >/dev/null | cat'
  stdout: |
    err
- line: '! { echo a; } 2>&1 | grep b; echo $?'
  stdout: |
    0
- line: |-
    echo a | cat | cat
    echo b | cat |
    cat &&
    echo c
  stdout: |
    a
    b
    c
- line: |-
    echo a \
    b

    # note
    echo c
  stdout: |
    a b
    c
- line: |-
    x=1; cat <<E | cat; cat <<'F'
    $x "q" \$x
    E
    $x
    F
  stdout: |
    1 "q" $x
    $x
- line: cat <<< 'a b'
  stdout: |
    a b
- line: echo *.txt d/* "*.txt" \*.txt *.none [ab].txt [!a].txt ?.txt */ .h*
  stdout: |
    a.txt b.txt d/c.md d/e *.txt *.txt *.none a.txt b.txt b.txt a.txt b.txt d/ .hidden
- line: echo {a,b}{1,2} x{a,{b,c}} {a} "{a,b}" {1..3}
  stdout: |
    a1 a2 b1 b2 xa xb xc {a} {a,b} {1..3}
- line: if false; then echo a; elif true; then echo b; else echo c; fi
  stdout: |
    b
- line: if false; then :; else if true; then echo in; fi fi
  stdout: |
    in
- line: for i in a 'b c' do done; do echo "$i"; done > f; cat f
  stdout: |
    a
    b c
    do
    done
- line: set -- p q; for i do echo $i; done; for i in; do echo no; done
  stdout: |
    p
    q
- line: for i in 1 2 3; do for j in a b; do [ $i = 2 ] && continue 2; [ $i = 3 ] && break 2; echo $i$j; done; done
  stdout: |
    1a
    1b
- line: i=0; while [ $i -lt 2 ]; do i=$((i+1)); done; until true; do :; done; echo $i
  stdout: |
    2
- line: printf 'a b c\nd\n' | while read x y; do echo "$y-$x"; done
  stdout: |
    b c-a
    -d
- line: for w in a.md if x; do case $w in *.md|*.txt) echo note;; (if) echo key ;; *) echo other; esac; done
  stdout: |
    note
    key
    other
- line: |-
    case a
    in
    a)
    echo one
    ;;
    b) ;;
    esac; echo $(case a in a) echo two;; esac)
  stdout: |
    one
    two
- line: f() { echo "$1"; return 4; }; f a; echo $?
  stdout: |
    a
    4
- line: x=1; (x=2; cd d; exit 5); echo $? $x; ls a.txt
  stdout: |
    5 1
    a.txt
- line: ( (echo a) ); echo if then fi
  stdout: |
    a
    if then fi
- line: x=1; export y=2; z=3 sh -c 'echo "$x$y$z" $0 $1' n a; echo "$z"
  stdout: |+
    23 n a

- line: set -e; false || true; if false; then :; fi; false && true; echo a; false; echo b
  stdout: |
    a
  exit: 1
- line: set -o pipefail; false | true
  stdout: ''
  exit: 1
- line: eval 'echo a;' echo b; echo 'echo c' | sh
  stdout: |
    a
    b
    c
- line: '[ -f a.txt -a ! -d a.txt ] && [ -s a.txt ] && [ ! -e none ] && [ 2 -gt 1 -o a = b ] && test -z '''' && [ = = = ] && [ -n ] && echo yes'
  stdout: |
    yes
- line: '[ a = b'
  stdout: ''
  exit: 2
- line: nothing
  stdout: ''
  exit: 127
- line: echo a; echo 'b
  stdout: ''
  exit: 1
- line: echo a; fi
  stdout: ''
  exit: 1
- line: echo a; echo b )
  stdout: ''
  exit: 1
- line: echo a && && echo b
  stdout: ''
  exit: 1
- line: if true; then echo a
  stdout: ''
  exit: 1
- line: echo >
  stdout: ''
  exit: 1
- line: cat < none
  stdout: ''
  exit: 1
- line: echo a > none/f
  stdout: ''
  exit: 1
- line: ls; ls -A d; ls -1 d a.txt
  stdout: |
    a.txt
    b.txt
    d
    .dot
    c.md
    e
    a.txt

    d:
    c.md
    e
- line: ls -R d; ls -d d; ls -p; ls -r
  stdout: |
    d:
    c.md
    e

    d/e:
    d
    a.txt
    b.txt
    d/
    d
    b.txt
    a.txt
- line: ls none a.txt
  stdout: |
    a.txt
  exit: 1
- line: touch -d 2020-01-01T00:00:00Z a.txt; touch -t 202101010000.30 b.txt; ls -t a.txt b.txt; stat -c '%Y %y %n' a.txt b.txt
  stdout: |
    b.txt
    a.txt
    1577836800 2020-01-01 00:00:00.000000000 +0000 a.txt
    1609459230 2021-01-01 00:00:30.000000000 +0000 b.txt
- line: touch -m -d @1697384040 a.txt; touch -r a.txt n; touch -c m; stat -c %Y n; ls m
  stdout: |
    1697384040
  exit: 1
- line: chmod 640 a.txt; chmod u+x,g-r,o=r a.txt; chmod 777 -R d; stat -c '%a %A %s %F' a.txt d/c.md
  stdout: |
    704 -rwx---r-- 20 regular file
    777 -rwxrwxrwx 5 regular file
- line: cat a.txt none b.txt
  stdout: |
    apple
    banana
    cherry
    10
    9
    10
  exit: 1
- line: mkdir d
  stdout: ''
  exit: 1
- line: mkdir -p d x/y/z; rmdir x/y/z; rmdir x; ls x
  stdout: |
    y
- line: rm d
  stdout: ''
  exit: 1
- line: rm none
  stdout: ''
  exit: 1
- line: rm -f none; rm -r d/*; ls -A d
  stdout: |
    .dot
- line: cp d x
  stdout: ''
  exit: 1
- line: cp none x
  stdout: ''
  exit: 1
- line: cp -a d/. x/; cp -r d x; cp a.txt b.txt x; find x | sort
  stdout: |
    x
    x/.dot
    x/a.txt
    x/b.txt
    x/c.md
    x/d
    x/d/.dot
    x/d/c.md
    x/d/e
    x/e
- line: touch -d @5000 d/c.md; cp -a d x; stat -c %Y x/c.md
  stdout: |
    5000
- line: mv a.txt d; mv d e; mv -n b.txt e/c.md; cat e/a.txt e/c.md
  stdout: |
    apple
    banana
    cherry
    note
- line: mv a.txt b.txt none
  stdout: ''
  exit: 1
- line: find . -type f -o -type d | sort
  stdout: |
    .
    ./.hidden
    ./a.txt
    ./b.txt
    ./d
    ./d/.dot
    ./d/c.md
    ./d/e
- line: find d/ -mindepth 1 -maxdepth 1 ! -name '.*' | sort
  stdout: |
    d/c.md
    d/e
- line: find . -path ./d/e -prune -o -type f \( -iname '*.MD' -o -name 'a*' \) -print | sort
  stdout: |
    ./a.txt
    ./d/c.md
- line: find d -mindepth 1 -type f -delete | sort; find d -empty
  stdout: |
    d/.dot
    d/c.md
    d/e
- line: find d -name c.md -exec cat {} \; -exec echo x{} {} \; ; find d -name c.md -exec md5sum {} +
  stdout: |
    note
    x{} d/c.md
    e650f8d4343a4278d3450e0a1d737e54  d/c.md
- line: touch -d @1697384040.05 a.txt; chmod 644 a.txt; find . -name a.txt -printf '%M %m %s %T@ %p %P %f\0'
  stdout: "-rw-r--r-- 644 20 1697384040.50000000 ./a.txt a.txt a.txt\0"
- line: touch -d @9 a.txt; find a.txt b.txt -newer a.txt -print0 | xargs -0 echo; find a.txt b.txt -size +9c
  stdout: |
    b.txt
    a.txt
- line: find none
  stdout: ''
  exit: 1
- line: find . -bad
  stdout: ''
  exit: 1
- line: find a.txt -printf '%y'
  stdout: ''
  exit: 1
- line: grep -n an a.txt b.txt; grep -c a a.txt; grep -vi APPLE a.txt; grep -l 10 a.txt b.txt
  stdout: |
    a.txt:2:banana
    2
    banana
    cherry
    b.txt
- line: grep -oE '[[:digit:]]+' b.txt; grep -E 'apple|cherry' a.txt; grep -w an a.txt; grep -x -F -e 9 -e . b.txt
  stdout: |
    10
    9
    10
    apple
    cherry
    9
- line: grep -A1 apple a.txt; grep -m1 a a.txt; grep -B1 -n cherry a.txt; grep -r note d
  stdout: |
    apple
    banana
    apple
    2-banana
    3:cherry
    d/c.md:note
- line: grep -q zebra a.txt
  stdout: ''
  exit: 1
- line: grep a none
  stdout: ''
  exit: 2
- line: head -n 1 a.txt; head -2 a.txt; head -c 3 a.txt; tail -n 1 a.txt; tail -n +3 a.txt; tail -c 3 a.txt
  stdout: |
    apple
    apple
    banana
    appcherry
    cherry
    ry
- line: head -n 1 a.txt b.txt
  stdout: |
    ==> a.txt <==
    apple

    ==> b.txt <==
    10
- line: wc -l a.txt; wc -c < a.txt; wc a.txt; wc < a.txt; wc -l a.txt b.txt
  stdout: |
    3 a.txt
    20
    3 3 20 a.txt
          3       3      20
          3 a.txt
          3 b.txt
          6 total
- line: sort b.txt; sort -rn b.txt; sort -u b.txt; sort b.txt | uniq -c; sort b.txt | uniq -d
  stdout: |
    10
    10
    9
    10
    10
    9
    10
    9
          2 10
          1 9
    10
- line: 'printf ''a:2\nb:10\nc:1\n'' | sort -t: -k2,2n'
  stdout: |
    c:1
    a:2
    b:10
- line: 'echo a:b:c | cut -d: -f1,3; echo a:b:c | cut -d: -f2-; cut -c1-2 a.txt'
  stdout: |
    a:c
    b:c
    ap
    ba
    ch
- line: echo aab-c | tr a-b A-B; echo aab | tr -d a; echo aab | tr -s a; echo ab | tr '[:lower:]' '[:upper:]'
  stdout: |
    AAB-c
    b
    ab
    AB
- line: sed 's/a/X/;2d' a.txt; sed -n '/ban/,$p' a.txt; sed -E 's|(an)+|[\1&]|g' a.txt; sed 2q a.txt
  stdout: |
    Xpple
    cherry
    banana
    cherry
    apple
    b[ananan]a
    cherry
    apple
    banana
- line: sed -i -e '1!d' -e 's/\(p*\)le/\1/' a.txt; cat a.txt
  stdout: |
    app
- line: xargs -n 2 echo < b.txt; xargs -r echo no < /dev/null; echo none | xargs cat
  stdout: |
    10 9
    10
  exit: 123
- line: md5sum a.txt; sha1sum < a.txt; sha256sum -b a.txt
  stdout: |
    e010d6feef1f45c753f750f94af6e9c5  a.txt
    12af4953e95d7dbe183d2a7f30d86aa34fe57f09  -
    6883ada0490e1bd845b6032e95119d522212f98b840eef466ebb09f4a9eb7a03
- line: base64 a.txt; base64 -w 0 a.txt; base64 a.txt | base64 -d
  stdout: |
    YXBwbGUKYmFuYW5hCmNoZXJyeQo=
    YXBwbGUKYmFuYW5hCmNoZXJyeQo=apple
    banana
    cherry
- line: printf '%s=%03d %5.2f %x%%\n' a 7 1.5 255 b
  stdout: |
    a=007  1.50 ff%
    b=000  0.00 0%
- line: basename d/c.md .md; basename d/; dirname d/c.md; dirname a; seq 2 2 6
  stdout: |
    c
    d
    d
    .
    2
    4
    6
- line: echo a | tee f; cmp f f; cmp -s f a.txt; echo $?; cmp a.txt b.txt
  stdout: |
    a
    1
    a.txt b.txt differ: char 1, line 1
  exit: 1
- line: HOME=/h; echo ~ ~/a a~ "~" \~ ~"/a" ~~~RESET~~~
  stdout: |
    /h /h/a a~ ~ ~ ~/a ~~~RESET~~~
- line: echo 'return 3; echo no' > s; . ./s; echo after $?
  stdout: |
    after 3
- line: mkdir q; { rm -r q; cat none; nothing; } 2> q/f; echo $?; { rm f; echo a; } > f; ls f
  stdout: |
    127
  exit: 1
- line: touch -t 9901010000 f; touch -t 0101010000 g; stat -c %Y f g
  stdout: |
    915148800
    978307200
- line: grep -q a a.txt none
  stdout: ''
- line: echo 'a$b' | grep 'a$b'; grep 'e$' a.txt; grep '\(y$\)' a.txt
  stdout: |
    a$b
    apple
    cherry
- line: echo ab | sed 's/.*/X/g'; echo banana | sed 's/b*/X/g'
  stdout: |
    X
    XaXnXaXnXaX
- line: printf a > f; sed -n 1,2p f b.txt; sed -i s/a/b/ < a.txt; ls
  stdout: |
    a
    10
    a.txt
    b.txt
    d
    f
- line: sqlite3 t.db "CREATE TABLE Events(id INTEGER PRIMARY KEY AUTOINCREMENT, t, r); CREATE INDEX i ON Events(t); INSERT INTO Events VALUES(1,'a;''b',1.0),(2,NULL,2.5)" 'SELECT * FROM events;' '.schema EVENTS' .tables .dump
  stdout: |
    1|a;'b|1.0
    2||2.5
    CREATE TABLE Events(id INTEGER PRIMARY KEY AUTOINCREMENT, t, r);
    CREATE INDEX i ON Events(t);
    Events
    PRAGMA foreign_keys=OFF;
    BEGIN TRANSACTION;
    CREATE TABLE Events(id INTEGER PRIMARY KEY AUTOINCREMENT, t, r);
    INSERT INTO Events VALUES(1,'a;''b',1.0);
    INSERT INTO Events VALUES(2,NULL,2.5);
    DELETE FROM sqlite_sequence;
    INSERT INTO sqlite_sequence VALUES('Events',2);
    CREATE INDEX i ON Events(t);
    COMMIT;
- line: sqlite3 -json t.db "SELECT 1 a, 'x\"' b, NULL c UNION SELECT 2, 'é', 0.5" 'SELECT 1 WHERE 0'
  stdout: |
    [{"a":1,"b":"x\"","c":null},
    {"a":2,"b":"é","c":0.5}]
- line: sqlite3 -csv -header t.db "SELECT 'a,b' x, '' y, NULL z, 'q\"' w, 'a b' v"
  stdout: |
    x,y,z,w,v
    "a,b","",,"q""","a b"
- line: 'sqlite3 -separator : -nullvalue N t.db ''SELECT 1, NULL, 1e20, 1.0/3''; sqlite3 -line t.db ''SELECT 1 a, 2 b''; sqlite3 -header -column t.db ''SELECT 100 a, 2 bb'''
  stdout: "1:N:1.0e+20:0.333333333333333\n    a = 1\n    b = 2\na    bb\n---  --\n100  2 \n"
- line: printf 'SELECT 1;\nSELECT * FROM none;\nSELECT\n2;\n' | sqlite3 t.db
  stdout: |
    1
    2
  exit: 1
- line: printf 'SELECT 1;\nSELECT * FROM none;\nSELECT 2;\n' | sqlite3 -bail t.db
  stdout: |
    1
  exit: 1
- line: sqlite3 t.db 'CREATE TABLE t(a); CREATE TRIGGER g AFTER INSERT ON t BEGIN UPDATE t SET a=2; END; INSERT INTO t VALUES(1); VACUUM; SELECT a FROM t'; sqlite3 -readonly t.db 'DELETE FROM t'
  stdout: |
    2
  exit: 8
- line: sqlite3 t.db 'CREATE TABLE t(a UNIQUE)' 'BEGIN; INSERT INTO t VALUES(1); INSERT INTO t VALUES(1); COMMIT'; echo $?; sqlite3 t.db 'SELECT count(*) FROM t'
  stdout: |
    19
    0
- line: sqlite3 none/t.db .tables
  stdout: ''
  exit: 1
