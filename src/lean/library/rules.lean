/-- What a place may hold. -/
inductive Values
  | modulo (modulus : Int)
  | between (lowest highest : Int)
  | atLeast (lowest : Int)
  | integers
/-- The number that is stored when a place is given `n`. -/
def Values.wrap : Values → Int → Int
  | .modulo modulus, n => n % modulus
  | _, n => n
def Values.holds : Values → Int → Bool
  | .modulo modulus, n => 0 ≤ n ∧ n < modulus
  | .between lowest highest, n => lowest ≤ n ∧ n ≤ highest
  | .atLeast lowest, n => lowest ≤ n
  | .integers, _ => true

/-- A position gives each place a number. -/
abbrev Position := Place → Int
def Position.put (p : Position) (place : Place) (n : Int) : Position :=
  fun other => if other = place then n else p other

abbrev AllEqual (places : List Place) (p : Position) : Prop :=
  ∀ first ∈ places.take 1, ∀ place ∈ places, p place = p first

/-- The position made by putting `everywhere` in each place, and then giving places their values in order. -/
def arrange (values : Place → Values) (everywhere : Int) (settings : List (Place × Int)) : Position :=
  settings.foldl (fun p (place, n) => p.put place ((values place).wrap n)) fun place => (values place).wrap everywhere

inductive Change
  | add (place : Place) (n : Int)
  | multiply (place : Place) (n : Int)
  | set (place : Place) (n : Int)
def Change.place : Change → Place
  | .add place _ | .multiply place _ | .set place _ => place
def Change.result (p : Position) : Change → Int
  | .add place n => p place + n
  | .multiply place n => p place * n
  | .set _ n => n

def Change.flip (place : Place) : Change := .add place 1

/-- Drops the changes that are off the board. -/
def clipped (places : List Place) (changes : List Change) : List Change :=
  changes.filter fun change => change.place ∈ places

structure Rules (Move : Type) where
  places : List Place
  values : Place → Values
  allowed : Position → Move → Bool
  changes : Position → Move → List Change
/-- Makes changes in order. Each must be to a place of the puzzle, and keep it in bounds. -/
def Rules.make {Move} (rules : Rules Move) : List Change → Position → Option Position
  | [], p => some p
  | change :: rest, p =>
    let n := (rules.values change.place).wrap (change.result p)
    if change.place ∈ rules.places ∧ (rules.values change.place).holds n then
      rules.make rest (p.put change.place n)
    else none
/-- Where these moves lead, if each is legal in its turn. -/
def Rules.play {Move} (rules : Rules Move) : List Move → Position → Option Position
  | [], p => some p
  | move :: rest, p =>
    if rules.allowed p move then (rules.make (rules.changes p move) p).bind (rules.play rest) else none
def Rules.Solves {Move} (rules : Rules Move) (start : Position) (goal : Position → Prop) (moves : List Move) :=
  ∃ p, rules.play moves start = some p ∧ goal p

/-- Legal moves lead from the start to the goal. -/
def Rules.Reachable {Move} (rules : Rules Move) (start : Position) (goal : Position → Prop) : Prop :=
  ∃ moves, rules.Solves start goal moves

/-- So many legal moves lead from the start to the goal. -/
def Rules.ReachableIn {Move} (rules : Rules Move) (start : Position) (goal : Position → Prop) (n : Nat) : Prop :=
  ∃ moves, rules.Solves start goal moves ∧ moves.length = n

/-- So many moves do, and no fewer. -/
def Rules.FewestMoves {Move} (rules : Rules Move) (start : Position) (goal : Position → Prop) (n : Nat) : Prop :=
  rules.ReachableIn start goal n ∧ ∀ moves, rules.Solves start goal moves → n ≤ moves.length

abbrev Rules.InBounds {Move} (rules : Rules Move) (p : Position) : Prop :=
  ∀ place ∈ rules.places, (rules.values place).holds (p place)

/-- The goal can be reached from every position. -/
def Rules.AlwaysSolvable {Move} (rules : Rules Move) (goal : Position → Prop) : Prop :=
  ∀ start, rules.InBounds start → rules.Reachable start goal

structure Tiling (Tile : Type) where
  places : List Place
  allowed : Tile → Bool
  squares : Tile → List Place
/-- The squares of some tiles are those of the board, each once. -/
def Tiling.Tileable {Tile} (tiling : Tiling Tile) : Prop :=
  ∃ tiles : List Tile, (∀ tile ∈ tiles, tiling.allowed tile) ∧ (tiles.flatMap tiling.squares).Perm tiling.places
