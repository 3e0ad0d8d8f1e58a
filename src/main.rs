fn main() {
    goodhart::start();
}
