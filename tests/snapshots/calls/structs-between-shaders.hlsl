// RUN: -T lib_6_9
struct Textured { Texture2D image; };
struct Wide { vector<float, 8> lanes; };
struct Record { int a; };
void f(Textured textured, Wide wide, RWDispatchNodeInputRecord<Record> input) {
  CallShader(0, textured); // error: 'CallShader' cannot pass 'Textured', which holds an object
  CallShader(0, wide); // error: 'CallShader' cannot pass 'Wide', which holds a vector of over 4 elements
  input.FinishedCrossGroupSharing(); // error: 'FinishedCrossGroupSharing' needs [NodeTrackRWInputSharing] on 'Record'
}
